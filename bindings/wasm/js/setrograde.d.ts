import type * as answers from "./answers.js";

export type * from "./answers.js";

export interface Options {
  /** The tables: in a browser, their address; in Node, their directory. By default, `tables` beside this module. */
  tables?: string | URL;
}

/** A route's parameters. Those without a value are left out. */
export type Parameters = Record<string, string | number | null | undefined>;

export interface AskOptions {
  /** What the server would take by POST, such as the text of a file. */
  body?: string | Blob;
  /** It ends the search, and rejects with its reason. */
  signal?: AbortSignal;
}

/** What a route answers. `bridge/solve` has several answers, by its parameters. */
export type AnswerOf<Route extends string> = Route extends "games"
  ? answers.Games
  : Route extends "tables"
    ? answers.Overview
    : Route extends "bridge/odds"
      ? answers.OddsAnswer
      : Route extends "bridge/suit"
        ? answers.SuitAnswer
        : Route extends `${string}/line`
          ? answers.Line
          : unknown;

/** Why there is no answer. */
export class Refusal extends Error {
  /** As the server's: 400 for bad input, 404 for not covered, 500 for unreadable tables. It is 0 if nothing could be loaded. */
  status: number;
  /** The parameters at fault, where they are known. */
  fields?: string[];
}

export interface Setrograde {
  /**
   * Declarer's tricks: spades by North, East, South and West first, then hearts, diamonds, clubs and no-trump.
   * A cell is null only if it depends on the order of a deal's x's.
   */
  table(deal: string, options?: Pick<AskOptions, "signal">): Promise<(number | null)[]>;
  /** The JSON of one of the server's routes, such as `checkers` or `bridge/odds`. It rejects with a {@link Refusal}. */
  ask<Route extends string>(route: Route, parameters?: Parameters, options?: AskOptions): Promise<AnswerOf<Route>>;
  /** Ends the workers, and rejects what they have yet to answer. Node exits without it. */
  close(): void;
}

/** Loads the solver. Its work is done in workers, so it never holds up the caller's thread. */
export function open(options?: Options): Promise<Setrograde>;
