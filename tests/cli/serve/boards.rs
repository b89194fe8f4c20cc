use super::Server;
use crate::program::built;
use serde_json::{Value, json};

const FINESSE: &str = "deal=N:AQ...+32...+54...+K6...";
const HIDDEN: &str = "deal=N:AJ3...+-+KT2...+-&hidden=Q98765...";

fn board(server: &Server, query: &str) -> (u16, Value) {
    server.get(&format!("/api/bridge/board?strain=NT&leader=S&{query}"))
}

#[test]
fn a_bridge_board_has_its_tricks_and_its_legal_cards() {
    let server = Server::start(built(&[]).path());
    let trick = json!({"leader": "S", "cards": ["S4", "S6", "SQ", "S2"], "winner": "N"});
    for (query, expected) in [
        (
            format!("{FINESSE}&played=S4+S6+SQ+S2+SA"),
            json!({"tricks": [trick], "played": ["SA"], "legal": ["S3"], "won": [1, 0], "tricks_left": 1, "hidden": null}),
        ),
        (
            "north=SA+SQ&east=32+-+-+-&south=%E2%99%A054&west=k6...".into(),
            json!({"start": "N:AQ... 32... 54... K6...", "legal": ["S5", "S4"]}),
        ),
        (
            "deal=N:AQ...+xx...+9x...+Kx...&played=S9".into(),
            json!({"start": "N:AQ... xx... 9x... Kx...", "deal": "N:AQ... xx... x... Kx...", "legal": []}),
        ),
        (
            format!("{HIDDEN}&played=S2+S5+SJ+SQ&given=W+has+S9"),
            json!({"start": "N:AJ3... - KT2... -", "deal": "N:A3... - KT... -", "hidden": "9876...", "legal": ["S8", "S7", "S6"]}),
        ),
        // East has room for only two of the three spades, so West cannot show out.
        ("deal=N:AK...+-+QJ...+-&hidden=432.2..&played=SQ".into(), json!({"legal": ["S4", "S3", "S2"]})),
        ("deal=N:AK...+-+QJ...+-&hidden=43.32..&played=SQ".into(), json!({"legal": ["S4", "S3", "H3", "H2"]})),
        (
            "north=A...&east=-&south=K...&west=-&hidden=Q9...&played=SK+S9+SA+SQ".into(),
            json!({"tricks_left": 0, "won": [1, 0], "legal": []}),
        ),
    ] {
        let (_, body) = board(&server, &query);
        for (field, value) in expected.as_object().unwrap() {
            assert_eq!(&body[field], value, "{field} of {query}: {body}");
        }
    }
}

#[test]
fn a_refusal_names_the_fields_at_fault() {
    let server = Server::start(built(&[]).path());
    for (query, fields) in [
        ("north=AQ...&east=3Z...&south=54...&west=K6...", "east"),
        ("north=AQ...&east=3...&south=54...&west=K6...", "east"),
        ("north=AQ...&east=3...&south=54...&west=K6...&played=S4", "east"),
        ("north=AQ...&east=32...&south=54...&west=KQ...", "north west"),
        ("north=AJ3...&east=-&south=KT2...&west=Q9...&hidden=876...", "west"),
        ("north=AJ3...&east=-&south=KT2...&west=-&hidden=A98765...", "north hidden"),
        ("deal=N:AQ...+3...+54...+K6...", "deal"),
        ("deal=nonsense", "deal"),
        (&format!("{FINESSE}&north=A..."), "deal"),
        (&format!("{FINESSE}&leader=N"), "leader"),
        (&format!("{FINESSE}&metric=dtw"), "metric"),
        (&format!("{FINESSE}&played=SA"), "played"),
        (&format!("{FINESSE}&played=H2"), "played"),
        (&format!("{FINESSE}&played=SZ"), "played"),
        (&format!("{HIDDEN}&played=SQ"), "played"),
        (&format!("{HIDDEN}&played=S2+H2"), "played"),
        ("deal=N:AJ3...+-+KT2...+-", "hidden"),
        ("deal=N:AJ3...+-+KT2...+-&hidden=Q9876...&played=S2", "hidden"),
        (&format!("{HIDDEN}&given=W+is+tall"), "given"),
        (&format!("{HIDDEN}&given=W+hearts+2"), "given"),
    ] {
        let (status, body) = board(&server, query);
        assert_eq!((status, &body["fields"]), (400, &fields.split(' ').collect()), "{query}: {body}");
    }
    assert_eq!(server.get(&format!("/api/bridge/board?{FINESSE}&leader=S")).1["fields"], json!(["strain"]));
    assert_eq!(server.get("/api/checkers/board?fen=W:W99:B1").1["fields"], json!(["fen"]));
}

#[test]
fn captures_with_the_same_ends_have_their_own_names_and_routes() {
    let server = Server::start(built(&[]).path());
    let mut moves = server.get("/api/checkers/board?fen=B:W6,7,14,15:B2").1["moves"].as_array().unwrap().clone();
    moves.sort_by_key(|played| played["move"].to_string());
    let expected = json!([
        {"move": "2x11x18", "fen": "W:W6,14:B18", "clock": [0], "route": ["2", "11", "18"], "captured": ["7", "15"]},
        {"move": "2x9x18", "fen": "W:W7,15:B18", "clock": [0], "route": ["2", "9", "18"], "captured": ["6", "14"]},
    ]);
    assert_eq!(json!(moves), expected);
    assert_eq!(server.get("/api/checkers/board").1["moves"], json!([]));
}
