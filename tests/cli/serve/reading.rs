use super::Server;
use crate::program::built;
use serde_json::{Value, json};

const FINESSE: &str = "N:AQ... 32... 54... K6...";

#[test]
fn bridge_is_read_as_the_command_line_reads_it() {
    let server = Server::start(built(&[]).path());
    let records = |body: &[u8]| server.post("/api/bridge/read", body).1["records"].clone();
    let wide: Vec<u8> = format!("\u{feff}{FINESSE}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for (typed, deal) in [
        (&b"S:54... K6... AQ... 32..."[..], FINESSE),
        (&wide, FINESSE),
        (b"# an ending\nN:AQ... 32... 54... K6...\n", FINESSE),
        (b"N:AQ... xx... xx... Kx...", "N:AQ... xx... xx... Kx..."),
        (b"N:AJ3... - KT2... -", "N:AJ3... - KT2... -"),
    ] {
        let record = &records(typed)[0];
        assert!(record["deal"] == deal && record["dealer"].is_null() && record["play"] == json!([]), "{record}");
    }

    let file = b"[Board \"Caf\xe9\"]\n[Dealer \"W\"]\n[Deal \"N:AQ... 32... 54... K6...\"]\n[Declarer \"E\"]\n\
        [Contract \"1NT\"]\n[Play \"S\"]\nS4 S6 SQ S2\n*\n\n[Board \"2\"]\n[Deal \"N:AQ... 3... 54... K6...\"]\n";
    let both = records(file);
    let first = ["board", "dealer", "vulnerable", "contract", "declarer", "strain", "leader", "play"];
    assert_eq!(
        first.iter().map(|&field| both[0][field].clone()).collect::<Value>(),
        json!(["Café", "W", null, "1NT", "E", "NT", "S", ["S4", "S6", "SQ", "S2"]])
    );
    assert!(both[1]["number"] == 2 && both[1]["error"].as_str().unwrap().contains("unequal"), "{both}");

    for (bad, words) in [("", "no deal"), ("hello", "no deal"), ("N:AZ... 32... 54... K6...", "unknown rank 'Z'")] {
        let (status, body) = server.post("/api/bridge/read", bad);
        assert!(status == 400 && body["error"].as_str().unwrap().contains(words), "{body}");
    }
}

#[test]
fn in_every_variant_the_moves_of_a_board_read_back() {
    let server = Server::start(built(&[]).path());
    let games = server.get("/api/games").1["games"].as_array().unwrap().clone();
    for game in games.iter().filter(|game| game["family"] == "draughts") {
        let name = game["name"].as_str().unwrap();
        let read = |text: &str| server.post(&format!("/api/{name}/read"), text).1["records"][0].clone();
        let start = read("[Event \"x\"] *")["fen"].as_str().unwrap().to_owned();
        let bare = read(&start);
        assert!(bare["fen"] == start && bare["game"] == name && bare["moves"] == json!([]), "{bare}");

        let mut moves: Vec<Value> = Vec::new();
        while moves.len() < 4 || moves.iter().all(|played| played["captured"] == json!([])) {
            let fen = moves.last().map_or(&start[..], |last| last["fen"].as_str().unwrap());
            moves.push(server.get(&format!("/api/{name}/board?fen={fen}")).1["moves"][0].clone());
        }
        let line: Vec<&str> = moves.iter().map(|played| played["move"].as_str().unwrap()).collect();
        let record = read(&format!("[FEN \"{start}\"]\n{} *", line.join(" ")));
        assert_eq!(record["moves"], json!(moves), "{name}");
        assert_eq!(read(record["pdn"].as_str().unwrap())["moves"], json!(moves), "{name}");
        assert_eq!(read(&line.join(" "))["moves"], json!(moves), "{name}");
    }
    let (status, body) = server.post("/api/checkers/read", "W:W99:B1");
    assert!(status == 400 && body["error"].as_str().unwrap().contains("out of range"), "{body}");
    for line_end in ["\n", "\r\n", "\r"] {
        let (_, body) = server.post("/api/checkers/read", ["W:W18:B1", "B:W19:B2"].join(line_end));
        assert_eq!(body["records"][1]["fen"], "B:W19:B2");
    }
    // A body is never a path, so a slash is a slip in the FEN.
    let (status, body) = server.post("/api/checkers/read", "W:W18/19:B1");
    assert!(status == 400 && !body["error"].as_str().unwrap().contains("--batch"), "{body}");
    assert!(server.post("/api/checkers/read", "11-15 * 11-20 *").1["records"][1]["error"].is_string());
}

#[test]
fn a_game_written_anew_keeps_its_numbers_and_its_new_positions() {
    let server = Server::start(built(&[]).path());
    let read = |text: &str| server.post("/api/checkers/read", text).1["records"][0].clone();
    let record = read("[GameType \"25\"][FEN \"W:Wa1:Bh8\"] 7. ab2 /FEN \"W:Wc1:Bh8\"/ 9. cd2 hg7 10. dd4 *");
    assert_eq!(json!([record["game"], record["move_numbers"]]), json!(["russian", ["7.", "9.", "9..."]]));
    assert_eq!(json!([record["moves"][0]["fen"], record["moves"][0]["set_up"]]), json!(["W:Wc1:Bh8", true]));
    assert!(record["stopped"].as_str().unwrap().starts_with("at move 10"), "{record}");
    let again = read(record["pdn"].as_str().unwrap());
    assert_eq!([&again["moves"], &again["move_numbers"]], [&record["moves"], &record["move_numbers"]]);
}

#[test]
fn a_body_has_its_limits() {
    let server = Server::start(built(&[]).path());
    // No body is sent, so an answer shows that none was waited for.
    assert_eq!(
        server.send("POST /api/bridge/read HTTP/1.1\r\nHost: localhost\r\nContent-Length: 1048577\r\n\r\n").0,
        413
    );
    let chunked = "POST /api/bridge/read HTTP/1.1\r\nHost: localhost\r\nTransfer-Encoding: chunked\r\n\r\n100001\r\n";
    assert_eq!(server.send(format!("{chunked}{}", " ".repeat(0x100001))).0, 413);
    assert_eq!(server.get("/api/bridge/read").0, 405);
    assert_eq!(server.post("/api/awari/read", "0,0,0,0,0,1/1,0,0,0,0,1").0, 400);
}
