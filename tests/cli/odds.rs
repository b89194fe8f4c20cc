use crate::program::{run, run_with_input, tables};
use serde_json::{Value, json};

const GUESS: &str = "odds 'N:AJ3... - KT2... -' --hidden Q98765... --strain NT --leader S";
const WHOLE: &str = "odds 'N:AKQJ.AKQ.AK2.A32 - 5432.J32.543.654 -' --strain NT --leader W";

#[test]
fn a_two_way_finesse_is_sure_double_dummy_and_a_guess_blind() {
    let odds = run(tables(), &format!("{GUESS} --json")).json();
    assert_eq!(
        (&odds["at_least"], &odds["mean"], &odds["exact"]),
        (&json!([1.0, 1.0, 1.0]), &json!(3.0), &json!(true))
    );
    assert_eq!(odds["moves"].as_array().unwrap().len(), 3);
    assert!(odds["note"].as_str().unwrap().contains("flatter guesses") && odds["blind"].is_null());
    let text = run(tables(), GUESS).ok();
    assert!(
        text.contains("Exact, over all 20 layouts") && text.contains("3+  ████") && text.contains("flatter"),
        "{text}"
    );

    let blind = run(tables(), &format!("{GUESS} --blind --json")).json();
    assert_eq!((&blind["blind"], &blind["claim"]), (&json!([[1.0, 1.0], [1.0, 1.0], [0.5, 0.5]]), &json!(2)));
    let text = run(tables(), &format!("{GUESS} --blind --given 'E has SQ'")).ok();
    assert!(
        text.contains("start with S") && text.contains("A claim of 3 tricks is safe") && !text.contains("flatter"),
        "{text}"
    );
}

#[test]
fn a_whole_deal_is_sampled() {
    let sampled = |options| run(tables(), &format!("{WHOLE} --played H4 --samples 8 --json {options}")).json();
    let odds = sampled("--threads 1");
    assert_eq!((&odds["exact"], &odds["samples"], &odds["layouts"]), (&json!(false), &json!(8), &json!(5_200_300)));
    assert!(odds["intervals"][0][0].as_f64().unwrap() < 1.0 && odds["mover"] == "N");
    assert_eq!(odds, sampled("--threads 2 --table-tricks 3"));
    let text = run(tables(), &format!("{WHOLE} --samples 3")).ok();
    assert!(
        text.contains("Sampled: 3 of 10,400,600") && text.contains('±') && text.contains("West's hand is hidden"),
        "{text}"
    );
}

#[test]
fn refusals_name_their_cause() {
    run(tables(), &format!("{WHOLE} --given 'W points 10+' --given 'E points 10+'")).fails(2, "no layout meets");
    run(tables(), &format!("{WHOLE} --given 'W is long'")).fails(2, "not a condition");
    run(tables(), &format!("{WHOLE} --blind")).fails(2, "at most 6 tricks");
    run(tables(), &format!("{WHOLE} --samples 0")).fails(2, "ask for 1 to");
    run(tables(), &format!("{GUESS} --blind --seconds -1")).fails(2, "no time limit");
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
