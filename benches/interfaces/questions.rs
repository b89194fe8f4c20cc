//! The jobs that ask about positions.

use crate::inputs::{awari, bridge, checkers, hidden_hands, sizes, whole_deals};
use crate::job::Invocation::{Batch, Each, Hub};
use crate::job::{Job, Places, game};
use setrograde::bridge::{Deal, Position};
use setrograde::catalogue::{OddsRequest, Question, SolveRequest};
use setrograde::draughts::{self, Variant};
use setrograde::solver::draughts::Limits;
use std::hint::black_box;
use std::path::Path;

fn bridge_positions(lines: &[Vec<&str>]) -> Vec<Position> {
    let read = |line: &Vec<&str>| Position::new(line[0].parse()?, line[1].parse()?, line[2].parse()?);
    lines.iter().map(|line| read(line).unwrap()).collect()
}

fn checkers_positions(lines: &[Vec<&str>]) -> Vec<draughts::Position> {
    lines.iter().map(|line| draughts::Position::from_fen(Variant::English, line[0]).unwrap()).collect()
}

/// The value of each position and of its moves.
fn probe(name: &str, places: &Places, lines: &[Vec<&str>]) {
    let tables = places.open();
    let game = game(name);
    for line in lines {
        let mut question = Question::about(line[0]);
        question.strain = line.get(1).copied();
        question.leader = line.get(2).copied();
        question.without_line = true;
        black_box(game.probe(&tables, &question).unwrap());
    }
}

fn odds(places: &Places, lines: &[Vec<&str>]) {
    let mut searcher = places.searcher();
    for line in lines {
        let mut question = Question::about(line[0]);
        question.strain = Some("NT");
        question.leader = Some("S");
        let mut request = OddsRequest::default();
        request.hidden = Some(line[1]);
        request.search.double_dummy = true;
        black_box(game("bridge").odds(&mut searcher, &question, &request).unwrap());
    }
}

pub fn jobs(tables: &Path) -> Vec<Job> {
    vec![
        Job {
            name: "values-bridge",
            inputs: sizes(bridge(4), 500_000),
            library: |places, lines| {
                places.open().bridge().values(&bridge_positions(lines), |_, value| _ = black_box(value.unwrap()));
            },
            command: Batch("probe bridge --batch"),
            http: None,
        },
        Job {
            name: "values-checkers",
            inputs: sizes(checkers(tables), 300_000),
            library: |places, lines| {
                let tables = places.open();
                let tables = tables.draughts(Variant::English);
                checkers_positions(lines).iter().for_each(|position| _ = black_box(tables.value(position).unwrap()));
            },
            command: Batch("probe checkers --rules none --batch"),
            http: None,
        },
        Job {
            name: "values-awari",
            inputs: sizes(awari(), 300_000),
            library: |places, lines| {
                let tables = places.open();
                let game = game("awari");
                let value = game.valuer(&tables);
                lines.iter().for_each(|line| _ = black_box(value(&Question::about(line[0])).unwrap()));
            },
            command: Batch("probe awari --batch"),
            http: None,
        },
        Job {
            name: "probe-bridge",
            inputs: sizes(bridge(4), 5000),
            library: |places, lines| probe("bridge", places, lines),
            command: Batch("probe bridge --json --batch"),
            http: Some("/api/bridge?deal=$0&strain=$1&leader=$2"),
        },
        Job {
            name: "probe-checkers",
            inputs: sizes(checkers(tables), 1000),
            library: |places, lines| probe("checkers", places, lines),
            command: Batch("probe checkers --json --batch"),
            http: Some("/api/checkers?fen=$0"),
        },
        Job {
            name: "probe-awari",
            inputs: sizes(awari(), 5000),
            library: |places, lines| probe("awari", places, lines),
            command: Batch("probe awari --json --batch"),
            http: Some("/api/awari?position=$0"),
        },
        Job {
            name: "solve-tables",
            inputs: sizes(whole_deals(), 20),
            library: |places, lines| {
                let deals: Vec<Deal> = lines.iter().map(|line| line[0].parse().unwrap()).collect();
                assert!(places.searcher().bridge().tables(&deals).iter().all(Result::is_ok));
            },
            command: Batch("solve --threads 1 --batch"),
            http: Some("/api/bridge/solve?deal=$0"),
        },
        Job {
            name: "solve-cards",
            inputs: sizes(bridge(13), 60),
            library: |places, lines| {
                assert!(places.searcher().bridge().moves(&bridge_positions(lines)).iter().all(Result::is_ok));
            },
            command: Batch("solve --threads 1 --moves --batch"),
            http: Some("/api/bridge/solve?deal=$0&strain=$1&leader=$2"),
        },
        Job {
            name: "solve-checkers",
            inputs: sizes(checkers(tables), 40),
            library: |places, lines| {
                let mut searcher = places.searcher();
                let request = SolveRequest::default();
                for line in lines {
                    black_box(game("checkers").solve(&mut searcher, &Question::about(line[0]), &request).unwrap());
                }
            },
            command: Each("solve checkers $0 --threads 1"),
            http: Some("/api/checkers/solve?fen=$0"),
        },
        Job {
            name: "play-checkers",
            inputs: sizes(checkers(tables), 40),
            library: |places, lines| {
                let mut searcher = places.searcher();
                let solver = searcher.draughts().solver();
                for position in checkers_positions(lines) {
                    black_box(solver.choose_move(&[position], Limits::seconds(1.0).unwrap(), &mut |_| ()).unwrap());
                }
            },
            command: Hub,
            http: None,
        },
        Job {
            name: "odds",
            inputs: vec![hidden_hands(5).take(1).collect(), hidden_hands(9).take(5).collect()],
            library: odds,
            command: Each("odds $0 --hidden $1 --strain NT --leader S --double-dummy --threads 1"),
            http: Some("/api/bridge/odds?deal=$0&hidden=$1&strain=NT&leader=S&double-dummy=1"),
        },
    ]
}
