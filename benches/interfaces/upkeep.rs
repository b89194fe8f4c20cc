//! The jobs that make, check and list whole tables. A line is the size of one task.

use crate::job::Invocation::Each;
use crate::job::{Job, Places, game, one_thread};
use setrograde::builders::Survey;
use setrograde::catalogue::{
    BuildRequest, ConvertRequest, CopyRequest, DistanceRequest, DumpRequest, Form, Level, Question, Sizes,
    VerifyRequest,
};
use std::hint::black_box;
use std::io::Write;

fn job(name: &'static str, sizes: &[&str], command: &'static str, library: fn(&Places, &[Vec<&str>])) -> Job {
    let inputs = sizes.iter().map(|&size| vec![size.into()]).collect();
    Job { name, inputs, library, command: Each(command), http: None }
}

fn pieces(lines: &[Vec<&str>]) -> Sizes {
    Sizes::default().with("pieces", lines[0][0].parse().unwrap())
}

fn verify(places: &Places, game_name: &str, level: Level) {
    let mut request = VerifyRequest::default();
    request.game = Some(game(game_name));
    request.level = level;
    request.samples = 500;
    request.seed = Some(1);
    black_box(
        setrograde::catalogue::Catalogue::standard().verify(&one_thread(places.tables), &request, |_| ()).unwrap(),
    );
}

pub fn jobs() -> Vec<Job> {
    let games = &["awari", "checkers"];
    vec![
        job("build", &["3", "5"], "build checkers --pieces $0 --threads 1 --dir NEW", |places, lines| {
            game("checkers").build(&one_thread(places.new), &BuildRequest::of(pieces(lines)), |_| ()).unwrap();
        }),
        job("plan", &["5", "8"], "plan checkers --pieces $0", |places, lines| {
            let recipe = game("checkers").recipe(&BuildRequest::of(pieces(lines))).unwrap();
            black_box(Survey::new(one_thread(places.tables).store.directory(), recipe.plan()).unwrap());
        }),
        job("status", games, "status $0", |places, lines| {
            _ = black_box(game(lines[0][0]).status(places.tables).unwrap())
        }),
        job("copy", &["3", "5"], "copy checkers --pieces $0 --threads 1 --into NEW", |places, lines| {
            let mut request = CopyRequest::default();
            request.sizes = pieces(lines);
            game("checkers").copy(&one_thread(places.tables), &request, places.new, |_| ()).unwrap();
        }),
        job(
            "convert",
            &["2", "4"],
            "convert bridge --to packed --tricks $0 --threads 1 --into NEW",
            |places, lines| {
                let mut request = ConvertRequest::to(Form::Packed);
                request.tricks = lines[0][0].parse().ok();
                request.into = Some(places.new.into());
                game("bridge").convert(&one_thread(places.tables), &request, |_| ()).unwrap();
            },
        ),
        job("manifest", &["all"], "manifest", |places, _| one_thread(places.tables).record().unwrap()),
        job("stats", games, "stats $0", |places, lines| {
            _ = black_box(game(lines[0][0]).stats(&places.open()).unwrap())
        }),
        job("distances", &["checkers"], "stats $0 --distances", |places, lines| {
            black_box(game(lines[0][0]).distances(&places.open(), &DistanceRequest::default()).unwrap());
        }),
        job("dump", &["0m1k-0m1k", "0m2k-1m1k"], "dump checkers $0 --json", |places, lines| {
            let mut request = DumpRequest::default();
            request.part = Question::about(lines[0][0]);
            request.json = true;
            let mut text = Vec::new();
            let mut keep =
                |line: std::fmt::Arguments| text.write_fmt(line).map_err(setrograde::Error::io("write", places.new));
            game("checkers").dump(&places.open(), &request, &mut keep).unwrap();
        }),
        job("verify-bytes", games, "verify $0 --level bytes --threads 1", |places, lines| {
            verify(places, lines[0][0], Level::Bytes);
        }),
        job("verify-sample", games, "verify $0 --samples 500 --seed 1 --threads 1", |places, lines| {
            verify(places, lines[0][0], Level::Sample);
        }),
    ]
}
