//! Keeps other sites' pages out. A browser lets any page send requests to this machine, and read the answers too if the
//! page's own name is made to point here.

use super::response::{Response, refuse};
use hyper::header::{HOST, ORIGIN};
use hyper::http::uri::Authority;
use hyper::{HeaderMap, StatusCode, Uri};
use setrograde_games::quote;
use std::net::IpAddr;

/// The names under which the server may be reached, besides addresses and `localhost`, which no site can make its own.
pub struct Hosts(pub Vec<String>);

/// The name in what `--allow-host` is given, which may have a scheme and a port too.
pub fn parse_name(text: &str) -> Result<String, &'static str> {
    let name = text.parse::<Uri>().ok().and_then(|uri| Some(uri.host()?.to_owned()));
    name.filter(|name| !name.contains(['*', ','])).ok_or("give one name, such as tables.example.org")
}

/// The host that a request names, if it names just one.
fn host_of(headers: &HeaderMap) -> Option<Authority> {
    let [host] = headers.get_all(HOST).iter().collect::<Vec<_>>()[..] else { return None };
    Authority::try_from(host.as_bytes()).ok().filter(|host| !host.as_str().contains('@'))
}

impl Hosts {
    fn lists(&self, name: &str) -> bool {
        self.0.iter().any(|listed| listed.eq_ignore_ascii_case(name))
    }

    /// Refuses a request that was meant for another server.
    pub fn check_host(&self, headers: &HeaderMap) -> Result<(), Box<Response>> {
        let Some(host) = host_of(headers) else {
            return Err(refuse(StatusCode::BAD_REQUEST, "the request must name one host: send one Host header").into());
        };
        let name = host.host().strip_suffix('.').unwrap_or(host.host());
        let is_address = name.trim_matches(['[', ']']).parse::<IpAddr>().is_ok();
        if is_address || name.eq_ignore_ascii_case("localhost") || self.lists(name) {
            return Ok(());
        }
        let name = quote(name);
        let message = format!("this server is not {name}: use its address, or start it with --allow-host {name}");
        Err(refuse(StatusCode::FORBIDDEN, &message).into())
    }

    /// Refuses a request that a browser makes for another site's page.
    pub fn check_origin(&self, headers: &HeaderMap) -> Result<(), Box<Response>> {
        let is_ours = |origin: &Authority| Some(origin) == host_of(headers).as_ref() || self.lists(origin.host());
        let is_allowed = match headers.get(ORIGIN) {
            Some(origin) => {
                Uri::try_from(origin.as_bytes()).is_ok_and(|origin| origin.authority().is_some_and(is_ours))
            }
            // A page that asks for an image or follows a link sends no origin.
            None => headers.get("sec-fetch-site").is_none_or(|site| site == "same-origin" || site == "none"),
        };
        if is_allowed {
            return Ok(());
        }
        let message =
            "another site's page may not use this API: start the server with --allow-host and that site's name";
        Err(refuse(StatusCode::FORBIDDEN, message).into())
    }
}
