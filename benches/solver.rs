//! Times the solver, and probes of endings, beside DDS on one thread by processor time, and checks that they agree.
//!
//! ```text
//! cargo bench --bench solver -- DEALS_FILE BRIDGE_DIR [MOST_DEALS]
//! ```
//!
//! The file has a PBN deal at the start of each line. The tables should be in place, and are read in beforehand. DDS is
//! the system's `libdds.so.0`. The contenders take turns at each deal, so a busy machine slows them alike.

mod dds;

use cpu_time::ProcessTime;
use dds::Dds;
use setrograde::bridge::{Deal, Position, Seat, Strain};
use setrograde::formats::bridge::Ending;
use setrograde::solver::{Options, Solver};
use setrograde::{Tablebase, verify};
use std::sync::Arc;

const ENDINGS: usize = 100_000;

/// Each gives numbers that all must agree on.
trait Contender {
    fn table(&mut self, deal: &Deal) -> Vec<u8>;
    fn leads(&mut self, position: &Position) -> Vec<u8>;
    fn nodes(&self) -> u64;
}

impl Contender for Solver {
    fn table(&mut self, deal: &Deal) -> Vec<u8> {
        Solver::table(self, deal).unwrap().cells().into()
    }

    fn leads(&mut self, position: &Position) -> Vec<u8> {
        self.moves(position).unwrap().iter().map(|scored| scored.tricks.0).collect()
    }

    fn nodes(&self) -> u64 {
        self.effort().nodes
    }
}

/// DDS counts nodes only for leads, and only at the start of a trick.
struct Counted {
    dds: Dds,
    nodes: u64,
}

impl Contender for Counted {
    fn table(&mut self, deal: &Deal) -> Vec<u8> {
        self.dds.table(deal).into()
    }

    fn leads(&mut self, position: &Position) -> Vec<u8> {
        let found = self.dds.solve(position, 3);
        self.nodes += found.nodes as u64;
        found.each_score()
    }

    fn nodes(&self) -> u64 {
        self.nodes
    }
}

type Contenders = Vec<(String, Box<dyn Contender>)>;

fn race<T>(title: &str, contenders: &mut Contenders, tasks: &[T], solve: impl Fn(&mut dyn Contender, &T) -> Vec<u8>) {
    let mut totals = vec![(0.0, 0); contenders.len()];
    for task in tasks {
        let mut agreed = None;
        for ((name, contender), total) in contenders.iter_mut().zip(&mut totals) {
            let (nodes, started) = (contender.nodes(), ProcessTime::now());
            let answer = solve(contender.as_mut(), task);
            *total = (total.0 + started.elapsed().as_secs_f64(), total.1 + contender.nodes() - nodes);
            assert_eq!(*agreed.get_or_insert(answer.clone()), answer, "{name} disagrees");
        }
    }
    println!("\n{} {title}\n     ms      nodes  × DDS  × no tables", tasks.len());
    for ((name, _), &(seconds, nodes)) in contenders.iter().zip(&totals) {
        let (each, ratios) = (1e3 * seconds / tasks.len() as f64, [0, 1].map(|other| totals[other].0 / seconds));
        println!("{each:7.1} {:10} {:6.2} {:12.2}  {name}", nodes / tasks.len() as u64, ratios[0], ratios[1]);
    }
}

/// Random endings whose shards are in place. The tables are warmed by as many others.
fn race_endings(tables: &Tablebase, tricks: u8) {
    let (tables, mut random) = (tables.bridge(), fastrand::Rng::with_seed(1));
    let deals = std::iter::repeat_with(|| verify::bridge::random_deal(tricks, true, &mut random).unwrap());
    let is_ready = |deal: &Position| tables.tables().is_in_engine_form(&Ending::of(deal).unwrap()).unwrap();
    let deals: Vec<Position> = deals.take(2 * ENDINGS).filter(is_ready).collect();
    let (warm_up, deals) = deals.split_at(deals.len() / 2);
    let time = |deals: &[Position], value: &mut dyn FnMut(&Position) -> u8| {
        let (started, values) = (ProcessTime::now(), deals.iter().map(value).collect::<Vec<u8>>());
        (1e6 * started.elapsed().as_secs_f64() / deals.len() as f64, values)
    };
    let [_, probe] = [warm_up, deals].map(|deals| time(deals, &mut |deal| tables.value(deal).unwrap().0));
    let dds = Dds::open();
    let mut solver = Solver::new();
    let dds = time(deals, &mut |deal| dds.solve(deal, 1).scores[0] as u8);
    let search = time(deals, &mut |deal| solver.value(deal).unwrap().0);
    assert!(probe.1 == dds.1 && search.1 == dds.1, "they disagree at {tricks} tricks");
    println!("{tricks:6} {:8} {:8.2} {:10.2} {:8.2}", deals.len(), dds.0, search.0, probe.0);
}

fn main() {
    let arguments: Vec<String> = std::env::args().skip(1).filter(|argument| argument != "--bench").collect();
    let [file, dir, ..] = &arguments[..] else { return eprintln!("usage: solver DEALS_FILE BRIDGE_DIR [MOST_DEALS]") };
    let (text, most) =
        (std::fs::read_to_string(file).unwrap(), arguments.get(2).map_or(usize::MAX, |most| most.parse().unwrap()));
    let lines = text.lines().filter(|line| !line.starts_with('#')).take(most);
    let deals: Vec<Deal> = lines.map(|line| line.split('\t').next().unwrap().parse().unwrap()).collect();
    let tables = Arc::new(Tablebase::open(dir));
    let mut contenders: Contenders = vec![
        ("DDS".into(), Box::new(Counted { dds: Dds::open(), nodes: 0 })),
        ("No tables".into(), Box::new(Solver::new())),
    ];
    for tricks in 3..=tables.bridge().coverage().unwrap().tricks {
        // What is in place is read in even if the packed rest does not fit, and the solver probes only that.
        assert!(matches!(tables.bridge().preload(tricks), Ok(()) | Err(setrograde::Error::Refused(_))));
        let mut options = Options::with_tables(tables.clone());
        options.table_tricks = tricks;
        contenders.push((format!("{tricks} tricks"), Box::new(options.solver())));
    }
    race("tables", &mut contenders, &deals, |contender, deal| contender.table(deal));
    let leads = |(number, &deal): (usize, &Deal)| {
        Strain::ALL.map(|strain| Position::new(deal, strain, Seat::ALL[number % 4]).unwrap())
    };
    let leads: Vec<Position> = deals.iter().enumerate().flat_map(leads).collect();
    race("opening leads, every card", &mut contenders, &leads, |contender, position| contender.leads(position));
    println!("\nMicroseconds for an ending's value\ntricks  endings      DDS  no tables    probe");
    (3..=tables.bridge().coverage().unwrap().tricks).for_each(|tricks| race_endings(&tables, tricks));
    dds::exit()
}
