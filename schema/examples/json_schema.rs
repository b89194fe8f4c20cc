//! Prints the JSON Schema of every answer.

fn main() {
    println!("{:#}", setrograde_schema::json_schema().as_value());
}
