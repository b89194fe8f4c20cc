use crate::program::{run, run_with_input, tables};
use serde_json::{Value, json};

const GUESS: &str = "odds 'N:AJ3... - KT2... -' --hidden Q98765... --strain NT --leader S";
const WHOLE: &str = "odds 'N:AKQJ.AKQ.AK2.A32 - 5432.J32.543.654 -' --strain NT --leader W";

#[test]
fn a_two_way_finesse_is_a_guess_and_sure_only_double_dummy() {
    let odds = run(tables(), &format!("{GUESS} --seconds 999 --json")).json();
    assert_eq!((&odds["plan"], &odds["plan_tricks"], &odds["claim"]), (&json!([1.0, 1.0, 0.5]), &json!(3), &json!(2)));
    assert_eq!(
        (&odds["at_least"], &odds["mean"], &odds["exact"]),
        (&json!([1.0, 1.0, 1.0]), &json!(3.0), &json!(true))
    );
    assert_eq!((&odds["blind"][2], &odds["blind_counts"][2]), (&json!([0.5, 0.5]), &json!([10, 10])));
    assert!(odds["moves"].as_array().unwrap().iter().all(|scored| scored["plan"] == odds["plan"]));
    let text = run(tables(), &format!("{GUESS} --blind")).ok();
    let headline = text.find("take at least 3 of the last 3 tricks 50.0% of the time").unwrap();
    assert!(
        text[headline..].contains("The ceiling, for a player who sees all four hands") && text.contains("* S"),
        "{text}"
    );

    let ceiling = run(tables(), &format!("{GUESS} --double-dummy --json")).json();
    assert!(ceiling["note"].as_str().unwrap().contains("sees all four hands") && ceiling["plan"].is_null());
    assert_eq!(ceiling["at_least"], odds["at_least"]);
    let text = run(tables(), &format!("{GUESS} --blind --given 'E has SQ'")).ok();
    assert!(text.contains("A claim of 3 tricks is safe") && !text.contains("flatter"), "{text}");
}

#[test]
fn a_whole_deal_is_sampled() {
    let sampled =
        |options| run(tables(), &format!("{WHOLE} --played H4 --samples 8 --double-dummy --json {options}")).json();
    let odds = sampled("--threads 1");
    assert_eq!((&odds["exact"], &odds["samples"], &odds["layouts"]), (&json!(false), &json!(8), &json!(5_200_300)));
    assert!(odds["intervals"][0][0].as_f64().unwrap() < 1.0 && odds["mover"] == "N");
    assert_eq!(odds, sampled("--threads 2 --table-tricks 3"));
    // With no time for a plan, the answer says what it assumes.
    let text = run(tables(), &format!("{WHOLE} --samples 3 --seconds 0")).ok();
    for words in ["Sampled: 3 of 10,400,600", "±", "West's hand is hidden", "flatter guesses"] {
        assert!(text.contains(words), "{text}");
    }
}

#[test]
fn xs_go_with_hidden_hands() {
    let plan = |more: &str| {
        run(tables(), &format!("odds 'N:AJx... - KTx... -' --strain NT --leader S --blind --json {more}")).json()
    };
    let odds = plan("--hidden Qxxxxx...");
    assert_eq!((&odds["plan"][2], &odds["deal"]), (&json!(0.5), &json!("N:AJ2... - KT3... -")));
    assert_eq!(plan("--hidden Qxxxxx... --played 'S3 SQ'")["plan"][2], 1.0);
    assert_eq!(plan("--hidden Qxxxx... --played 'SK S9'")["layouts"], 10);
}

#[test]
fn one_suit() {
    let odds = run(tables(), "odds --suit AQ xx --json").json();
    assert_eq!((&odds["plan"], &odds["lines"][1]), (&json!([1.0, 0.5]), &json!("Lead low from South to the queen.")));
    assert!(run(tables(), "odds --suit AKQx -").ok().contains("Cash the top cards"));
    run(tables(), "odds --suit AQ Q2").fails(2, "twice");
}

#[test]
fn deals_are_written_and_scored_again_and_no_other_file_is_replaced() {
    let scratch = tempfile::tempdir().unwrap();
    let path = scratch.path().join("deals.pbn");
    let lead = |more: String| {
        run(
            tables(),
            &format!("odds 'W:T8654.Q42.43.Q52 - - -' --contract '3NT by S' --given 'S balanced 15-17' {more}"),
        )
    };
    let write = format!("--samples 4 --json --write-deals '{}'", path.display());
    let drawn = lead(write.clone()).json();
    assert_eq!(drawn, lead(format!("--json --deals '{}'", path.display())).json());
    assert_eq!(drawn, lead(write.clone()).json());
    let text = lead(format!("--deals '{}' --vulnerable NS", path.display())).ok();
    assert!(text.contains("IMPs a board") && text.contains("Makes") && text.contains("flatter guesses"), "{text}");

    // As Dealer prints them. The second is passed over, since South has 18 points.
    let dealt = "n 73.T93.87652.AKJ e 9.KJ85.AKT9.T963 s AKQJ2.A76.QJ.874 w T8654.Q42.43.Q52\n\
                 n 73.T93.87652.AK8 e 9.KJ85.AKT9.T963 s AKQJ2.A76.QJ.J74 w T8654.Q42.43.Q52\nGenerated 11 hands\n";
    std::fs::write(&path, dealt).unwrap();
    assert_eq!(lead(format!("--json --deals '{}'", path.display())).json()["samples"], 1);
    // As redeal does.
    let short = "♠73♥T93♦87652♣AKJ ♠9♥KJ85♦AKT9♣T963 ♠AKQJ2♥A76♦QJ♣874 ♠T8654♥Q42♦43♣Q52\n\nTries: 9\n";
    let other = scratch.path().join("short.txt");
    std::fs::write(&other, short).unwrap();
    let [short, long] = [&other, &path].map(|path| lead(format!("--json --deals '{}'", path.display())).json());
    assert_eq!(short, long);
    lead(write).fails(2, "another name");
    assert_eq!(std::fs::read_to_string(&path).unwrap(), dealt);
}

#[test]
fn refusals_name_their_cause() {
    run(tables(), &format!("{WHOLE} --given 'W points 10+' --given 'E points 10+'")).fails(2, "no layout meets");
    run(tables(), &format!("{WHOLE} --given 'W is long'")).fails(2, "not a condition");
    run(tables(), &format!("{WHOLE} --blind")).fails(2, "at most 8 tricks");
    run(tables(), &format!("{WHOLE} --samples 0")).fails(2, "ask for 1 to");
    run(tables(), &format!("{WHOLE} --contract 3NT")).fails(2, "3NT by S");
    run(tables(), &format!("{GUESS} --seconds -1")).fails(2, "no time limit");
    run(tables(), "odds 'N:A... K... - -' --hidden Q2... --strain NT --leader N --blind").fails(2, "two partners");
    run(tables(), "odds 'N:AJ3... - KT2... -' --strain NT --leader S").fails(2, "list all 6 with --hidden");
}

#[test]
fn a_batch_in_one_strain() {
    let lines = b"N:AQ... 32... 54... K6...\nN:A\nN:AQ... K2... 54... 63...\nN:Ax... xx... xx... xx...\n";
    let batch = |options| run_with_input(tables(), &format!("solve --batch - --strain NT --leader S {options}"), lines);
    batch("").fails(2, "line 2: the deal has 1 hands");
    assert_eq!(batch("").out, "2\nerror\n1\n1-2\n");
    assert_eq!(batch("--at-least 2").out, "yes\nerror\nno\nerror\n");
    assert!(batch("--played 'S4 S6' --moves").out.starts_with("2\tSQ=2\tSA=1\nerror\n1\tSA=1\tSQ=1\n"));
    run_with_input(tables(), "solve --batch - --strain NT", lines).fails(2, "the leader is missing");
}

#[test]
fn small_cards_give_one_result_or_both_ends() {
    let position = |deal: &str| format!("'{deal}' --strain NT --leader S --json");
    for command in ["solve", "probe bridge"] {
        let sure = run(tables(), &format!("{command} {}", position("N:KJ..x. Qx...x x..A.x xx.x.."))).json();
        assert_eq!(sure["value"], 3);
        let open = run(tables(), &format!("{command} {}", position("N:Ax... xx... xx... xx..."))).json();
        assert_eq!(open["value"], Value::Null);
        for (end, tricks) in [("fewest", 1), ("most", 2)] {
            let named = run(tables(), &format!("{command} {}", position(open[end]["deal"].as_str().unwrap()))).json();
            assert_eq!([&open[end]["tricks"], &named["value"]], [tricks; 2]);
        }
    }
    let table = run(tables(), "solve 'N:Ax... xx... xx... xx...'").ok();
    assert!(table.contains("North    1-2") && table.contains("NT by N:  1 in N:A"), "{table}");
    assert_eq!(run(tables(), "solve 'N:AK... xx... xx... xx...' --json").json()["tricks"][16], 2);
}
