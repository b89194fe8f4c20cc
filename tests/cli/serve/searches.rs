use super::{SQUEEZE, Server, response};
use crate::program::{run, run_with_input, tables};
use serde_json::Value;
use std::net::{Shutdown, TcpStream};
use std::sync::mpsc;
use std::time::Duration;

const WHOLE: &str = "N:AJ7.KT73.2.K9872 .9862.KQJ7.AT643 KQ9.AJ5.AT9865.J T865432.Q4.43.Q5";
/// With these x's, its table takes far longer than any test waits.
const ENDLESS: &str = "/api/bridge/solve?deal=S:AQTxxxx.KJxxxx..+KJxxxx..AQTxxxx.+..KJxxxx.AQTxxxx+.AQTxxxx..KJxxxx";

#[test]
fn a_search_says_what_its_command_does() {
    let server = Server::start(tables());
    let squeeze = "'N:KJ..5. QT...T 5..A.9 97.9..' --strain NT --leader S";
    let finesse = "'N:AJ3... - KT2... -' --hidden Q98765... --strain NT --leader S";
    let hidden = "bridge/odds?deal=N:AJ3...+-+KT2...+-&hidden=Q98765...&strain=NT&leader=S";
    let cases: [(String, String); 10] = [
        ("bridge/suit?north=AJTxx&south=Kxxx".into(), "odds --suit AJTxx Kxxx".into()),
        (
            "bridge/odds?deal=N:K72.Q8.KJ643.952+-+-+-&contract=1NT+by+S&contract=3NT+by+S&vulnerable=NS&samples=2"
                .into(),
            "odds 'N:K72.Q8.KJ643.952 - - -' --contract '1NT by S, 3NT by S' --vulnerable NS --samples 2".into(),
        ),
        (
            format!("bridge/solve?deal={}&dealer=E&vulnerable=NS", WHOLE.replace(' ', "+")),
            format!("solve '{WHOLE}' --dealer E --vulnerable NS"),
        ),
        ("bridge/solve?deal=N:Ax...+xx...+xx...+xx...".into(), "solve 'N:Ax... xx... xx... xx...'".into()),
        (
            "bridge/solve?deal=N:Ax...+xx...+xx...+xx...&strain=S&leader=W&played=".into(),
            "solve 'N:Ax... xx... xx... xx...' --strain S --leader W".into(),
        ),
        (format!("bridge/solve?{SQUEEZE}&played=DA"), format!("solve {squeeze} --played DA")),
        (format!("bridge/solve?{SQUEEZE}&played=S5&analyse=1"), format!("solve {squeeze} --played S5 --analyse")),
        (format!("{hidden}&blind=1&seconds=9"), format!("odds {finesse} --blind --seconds 9")),
        (
            format!("{hidden}&played=S2&given=W+has+S9&given=E+lacks+S5&samples=7&seed=3"),
            format!("odds {finesse} --played S2 --given 'W has S9, E lacks S5' --samples 7 --seed 3"),
        ),
        ("checkers/solve?fen=W:W19,27,31:B5,12,17".into(), "solve checkers W:W19,27,31:B5,12,17".into()),
    ];
    for (target, arguments) in cases {
        assert_eq!(server.get(&format!("/api/{target}")), (200, run(tables(), &format!("{arguments} --json")).json()));
    }

    let scored = server.post(&format!("/api/{hidden}"), "N:AJ3... Q98... KT2... 765...").1;
    assert_eq!((&scored["samples"], &scored["mean"]), (&1.into(), &3.0.into()));

    let game = "[FEN \"W:W18:B10,K1\"]\n18-14 10x17 *";
    let printed = run_with_input(tables(), "solve checkers - --analyse --json", game.as_bytes()).json();
    assert_eq!(printed["settled_after"], 0);
    assert_eq!(server.post("/api/checkers/solve?analyse=1", game), (200, printed));
}

#[test]
fn a_bad_search_is_refused() {
    let server = Server::start(tables());
    let hidden = "bridge/odds?deal=N:AJ3...+-+KT2...+-&hidden=Q98765...&strain=NT&leader=S";
    for (target, words) in [
        ("bridge/solve", "position is missing"),
        ("bridge/solve?deal=N:A...+K...+Q...+J2...", "unequal"),
        ("bridge/solve?deal=N:A...+K...+Q...+J...&leader=S", "add the strain"),
        (&format!("bridge/solve?{SQUEEZE}&dealer=N"), "dealer is not for"),
        (&format!("{hidden}&samples=many"), "give a number"),
        (&format!("{hidden}&samples=100001"), "at most 100000"),
        (&format!("{hidden}&blind=1&seconds=NaN"), "no time limit"),
        ("checkers/solve?fen=W:W21:B1&strain=S", "not an option"),
        ("checkers/solve?fen=W:W21:B1&seconds=-1", "no time limit"),
        ("awari/solve?position=0", "there is no search for awari"),
    ] {
        let (status, body) = server.get(&format!("/api/{target}"));
        assert!(status == 400 && body["error"].as_str().unwrap().contains(words), "{target}: {status} {body}");
    }
    for games in ["", "11-15 * 9-13 *", "11-20 *"] {
        assert_eq!(server.post("/api/checkers/solve?analyse=1", games).0, 400, "{games}");
    }
    assert_eq!(server.post("/api/bridge/solve", WHOLE).0, 405);
    assert_eq!(server.get("/api/checkers/odds?fen=W:W21:B1").0, 404);
}

#[test]
fn at_the_time_limit_bridge_gives_up_and_draughts_gives_what_it_has() {
    let server = Server::with_options(tables(), "--time-limit 0.3");
    // A slow machine may take half of that time to wake a thread, which then says that the server is busy.
    let unless_busy = |request: &dyn Fn() -> (u16, Value)| {
        let is_answer = |(_, body): &(u16, Value)| !body["error"].as_str().is_some_and(|error| error.contains("busy"));
        std::iter::repeat_with(request).take(100).find(is_answer).unwrap()
    };
    let odds = "/api/bridge/odds?deal=W:T865432.Q4.43.Q5+-+-+-&strain=NT&leader=W&samples=100000";
    for (target, remedy) in [(ENDLESS, "setrograde solve"), (odds, "setrograde odds")] {
        let (status, body) = unless_busy(&|| server.get(target));
        assert!(status == 503 && body["error"].as_str().unwrap().contains(remedy), "{body}");
    }
    let (status, body) = unless_busy(&|| server.get("/api/checkers/solve?fen=B:W21-32:B1-11&seconds=999"));
    assert!(status == 200 && body["value"].is_null() && body["best"].is_string(), "{body}");
    let (status, body) = unless_busy(&|| server.post("/api/checkers/solve?analyse=1&seconds=999", "11-15 22-18 *"));
    assert!(status == 200 && body["plies"] == 2 && body["settled_after"].is_null(), "{body}");
}

#[test]
fn a_full_queue_holds_up_no_probe_and_empties_when_its_clients_go() {
    let server = Server::with_options(tables(), "--searches 1 --time-limit 999");
    // One runs and four wait, so at least one is turned away.
    let clients: Vec<TcpStream> = (0..6).map(|_| server.ask(ENDLESS)).collect();
    std::thread::scope(|scope| {
        let (sender, responses) = mpsc::channel();
        for client in &clients {
            let sender = sender.clone();
            scope.spawn(move || sender.send(response(client)).unwrap());
        }
        drop(sender);
        let first = responses.recv().unwrap();
        assert!(first.status == 503 && first.head.contains("retry-after: "), "{}", first.head);
        assert_eq!(server.get(&format!("/api/bridge?{SQUEEZE}")).1["value"], 3);

        // To the server this is as if they had gone, but they can still see what it makes of that.
        clients.iter().for_each(|client| drop(client.shutdown(Shutdown::Write)));
        assert!(responses.iter().filter(|response| response.status == 400).count() >= 4);
    });
    let is_solved = |_| {
        std::thread::sleep(Duration::from_millis(10));
        server.get(&format!("/api/bridge/solve?{SQUEEZE}")).1["value"] == 3
    };
    assert!((0..600).any(is_solved));
}
