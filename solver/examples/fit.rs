//! Fits the order in which the solver tries cards, and writes the weights. It takes about a quarter of an hour.
//!
//! ```text
//! cargo run --release -p setrograde-solver --features fit --example fit solver/src/order.weights
//! ```

fn main() -> std::io::Result<()> {
    let path = std::env::args_os().nth(1).ok_or_else(|| std::io::Error::other("name the file to write"))?;
    std::fs::write(path, setrograde_solver::fit::weights())
}
