//! The engine on the Hub 2 protocol.

use crate::program::{command, tables};
use std::io::{BufRead, BufReader, Lines, Write};
use std::process::{Child, ChildStdout};

struct Gui {
    engine: Child,
    lines: Lines<BufReader<ChildStdout>>,
}

impl Gui {
    fn start(arguments: &str) -> Gui {
        let mut engine = command(tables(), arguments).spawn().unwrap();
        let lines = BufReader::new(engine.stdout.take().unwrap()).lines();
        Gui { engine, lines }
    }

    /// Sends some lines, and gives the answers up to the first that starts with `last`.
    fn ask(&mut self, text: &str, last: &str) -> String {
        writeln!(self.engine.stdin.as_ref().unwrap(), "{text}").unwrap();
        let mut answers = String::new();
        loop {
            let line = self.lines.next().expect(&answers).unwrap();
            answers += &format!("{line}\n");
            if line.starts_with(last) {
                return answers;
            }
        }
    }
}

impl Drop for Gui {
    /// The end of its input must end the engine, whatever it is doing.
    fn drop(&mut self) {
        drop(self.engine.stdin.take());
        assert!(self.engine.wait().unwrap().success() || std::thread::panicking());
    }
}

fn position(mover: char, size: usize, pieces: &[(usize, char)]) -> String {
    let letter = |square| pieces.iter().find(|piece| piece.0 == square).map_or('e', |piece| piece.1);
    format!("pos pos={mover}{}", (1..=size).map(letter).collect::<String>())
}

#[test]
fn it_introduces_itself_and_plays_international_by_default() {
    let mut gui = Gui::start("hub");
    let introduction = gui.ask("hub", "wait");
    assert!(introduction.starts_with("id name=setrograde") && introduction.contains("name=variant value=normal"));
    assert_eq!(gui.ask("something new=1\r\nset-param name=book value=true\ninit", "ready"), "ready\n");
    let opening = format!("pos pos=W{}{}{}", "b".repeat(20), "e".repeat(10), "w".repeat(20));
    let answers = gui.ask(&format!("{opening} moves=\"32-28 19-23\"\nlevel depth=4\ngo think"), "done");
    assert!(answers.contains("done move=28x19x23"), "{answers}");
    // The pieces taken may be given in any order.
    let double = position('W', 50, &[(32, 'w'), (28, 'b'), (18, 'b'), (5, 'b')]);
    let answers = gui.ask(&format!("{double} moves=32x12x28x18\nlevel moves=10 time=1 inc=0.1\ngo think"), "done");
    assert!(answers.contains("done move=5-10"), "{answers}");
}

#[test]
fn in_the_tables_it_plays_the_shortest_win() {
    let mut gui = Gui::start("hub");
    let two_kings = position('W', 32, &[(18, 'W'), (19, 'W'), (3, 'b'), (32, 'B')]);
    let best = &crate::program::run(tables(), "probe checkers W:WK18,K19:B3,K32 --json").json()["moves"][0]["move"];
    let answers = gui.ask(&format!("set-param name=variant value=checkers\ninit\n{two_kings}\ngo think"), "done");
    assert!(answers.contains(&format!("done move={}", best.as_str().unwrap())), "{answers}");
}

#[test]
fn the_moves_so_far_are_counted() {
    let mut gui = Gui::start("hub checkers");
    let start = position('W', 32, &[(18, 'W'), (19, 'W'), (1, 'B')]);
    let mut score_after = |rounds: usize| {
        let moves = vec!["18-22 1-5 22-18 5-1"; rounds].join(" ");
        score_and_plies(&gui.ask(&format!("{start} moves=\"{moves}\"\ngo think"), "done")).0
    };
    assert!(score_after(1) > 9_000);
    assert_eq!(score_after(19), 0);
}

/// The score in hundredths and the length of the line, from the last `info`.
fn score_and_plies(answers: &str) -> (i64, i64) {
    let info = answers.lines().rfind(|line| line.starts_with("info")).unwrap();
    let score = info.split(' ').find_map(|word| word.strip_prefix("score=")).unwrap();
    (score.replace('.', "").parse().unwrap(), info.split('"').nth(1).unwrap().split(' ').count() as i64)
}

#[test]
fn a_known_result_has_the_score_and_the_line_that_clients_expect() {
    let mut gui = Gui::start("hub checkers");
    for (mover, sign) in [('W', 1), ('B', -1)] {
        let probed = crate::program::run(tables(), &format!("probe checkers {mover}:WK18,K19:BK1 --json")).json();
        let plies = probed["plies"].as_i64().unwrap();
        let answers = gui.ask(&format!("{}\ngo think", position(mover, 32, &[(18, 'W'), (19, 'W'), (1, 'B')])), "done");
        assert_eq!(score_and_plies(&answers), (sign * (10_000 - plies), plies), "{answers}");
    }
    // Above the tables, by a proof.
    let shot = position('W', 32, &[(19, 'w'), (27, 'w'), (31, 'w'), (5, 'b'), (12, 'b'), (17, 'b')]);
    let (score, plies) = score_and_plies(&gui.ask(&format!("{shot}\nlevel nodes=200000\ngo think"), "done"));
    assert!(score > 9_000 && plies > 1, "{score} in {plies}");
}

#[test]
fn a_level_is_read_in_any_locale_and_never_leaves_it_thinking_for_ever() {
    let mut gui = Gui::start("hub");
    for (level, is_refused) in [("moves=75 time=1,500", false), ("move-time = 0,05", false), ("time=soon", true)] {
        let answers = gui.ask(&format!("level infinite\nlevel {level}\ngo think"), "done");
        assert!(answers.contains("done move=") && answers.contains("error") == is_refused, "{answers}");
    }
    let answers = gui.ask("pos moves = \"32-28 19-23\"\nlevel depth =2\ngo think", "done");
    assert!(answers.contains("done move=28x19x23"), "{answers}");
}

#[test]
fn after_a_refused_variant_it_does_not_play() {
    let mut gui = Gui::start("hub");
    let answers = gui.ask("set-param name=variant value=thai\ninit\npos\nlevel depth=1\ngo think", "done");
    assert!(answers.ends_with("turkish\"\ndone\n") && answers.contains("'thai' is not played"), "{answers}");
    assert!(gui.ask("set-param name=variant value=normal\ngo think", "done").contains("done move="));
}

#[test]
fn it_plays_the_variants_by_the_names_of_scans_clients() {
    let mut gui = Gui::start("hub");
    assert!(gui.ask("hub", "wait").contains(" losing killer bt "));
    let board = |pieces: &[(usize, char)]| -> String {
        (1..=50).map(|square| pieces.iter().find(|piece| piece.0 == square).map_or('e', |piece| piece.1)).collect()
    };
    for (variant, pieces, played) in [
        // To be taken is to win.
        ("losing", &[(32, 'w'), (23, 'b')][..], "32-28"),
        ("killer", &[(46, 'W'), (37, 'B'), (1, 'b')], "46x32x37"),
        // Along the row.
        ("frisian", &[(27, 'w'), (28, 'b'), (1, 'b')], "27x29x28"),
        ("bt", &[(6, 'w'), (30, 'w'), (45, 'b')], "6-1"),
    ] {
        let request =
            format!("set-param name=variant value={variant}\npos pos=W{}\nlevel depth=6\ngo think", board(pieces));
        let answers = gui.ask(&request, "done");
        assert!(answers.contains(&format!("done move={played}")), "{answers}");
    }
}

#[test]
fn an_endless_search_hears_ping_and_stop() {
    let mut gui = Gui::start("hub russian");
    gui.ask("level infinite\ngo analyze", "info");
    assert!(!gui.ask("ping", "pong").contains("done"));
    assert!(gui.ask("stop", "done").contains("done move=2"));
    assert!(gui.ask("level move-time=0.05\ngo ponder\nponder-hit", "done").contains("done move=2"));
    assert!(gui.ask("level nodes=2000\ngo think", "done").contains("done move=2"));
    gui.ask("level infinite\ngo think", "info");
}

#[test]
fn faults_are_reported_and_it_goes_on() {
    let mut gui = Gui::start("hub checkers");
    for (line, words) in [
        ("pos pos=Wbbb", "32 letters"),
        ("pos moves=\"1-32\"", "not legal"),
        ("level time=soon", "give a number"),
        ("set-param name=tables value=\"/no such\"", "/no such is no directory"),
        (&"x".repeat(100_000), "too long"),
    ] {
        assert!(gui.ask(line, "error").contains(words), "{words}");
    }
    // After a bad position it must not answer for the one before.
    assert!(gui.ask("go think", "done").ends_with("\"\ndone\n"));
    assert!(gui.ask("pos\nlevel depth=2\ngo think\nquit", "done").contains("done move="));
}
