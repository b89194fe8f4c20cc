// Deals to try.

export const EXAMPLES = {
  squeeze: {
    name: "A squeeze",
    words: "Three tricks left, and one card takes them all",
    parameters: { deal: "N:KJ..5. QT...T 5..A.9 97.9..", strain: "NT", leader: "S" },
  },
  whole: {
    name: "A whole deal",
    words: "Every contract, par, and the best lead",
    parameters: { deal: "N:AJ7.KT73.2.K9872 .9862.KQJ7.AT643 KQ9.AJ5.AT9865.J T865432.Q4.43.Q5", strain: "NT", leader: "W" },
  },
  finesse: {
    name: "A two-way finesse",
    words: "The odds of each card, with both defenders hidden",
    parameters: { deal: "N:AJ3... - KT2... -", hidden: "Q98765...", strain: "NT", leader: "S" },
  },
  suit: {
    name: "One suit",
    words: "The best line for each number of tricks",
    parameters: { view: "suit", north: "AJTxx", south: "Kxxx" },
  },
};
