//! Keeps the server to its own page. Any site that the user visits can send requests to a local
//! port, and so can any other user of the machine.

use std::io;
use std::net::SocketAddr;
use std::sync::Mutex;

use constant_time_eq::constant_time_eq;
use tiny_http::Request;

use super::lock;

pub struct Guard {
    address: SocketAddr,
    token: String,
    ticket: Mutex<Option<String>>,
}

pub enum Verdict<'a> {
    /// With the path below the token.
    Admit(&'a str),
    /// To this path.
    Redirect(String),
    Refuse(&'static str),
}

impl Guard {
    pub fn new(address: SocketAddr) -> io::Result<Guard> {
        Ok(Guard { address, token: secret()?, ticket: Mutex::new(None) })
    }

    pub fn url(&self) -> String {
        format!("http://{}/{}/", self.address, self.token)
    }

    /// An address that leads to the page once. A browser's command line is there for every user to
    /// read, so it gets this in place of the token.
    pub fn ticket_url(&self) -> io::Result<String> {
        let ticket = secret()?;
        *lock(&self.ticket) = Some(ticket.clone());
        Ok(format!("http://{}/{ticket}/", self.address))
    }

    pub fn judge<'a>(&self, request: &'a Request) -> Verdict<'a> {
        let values = |name: &'static str| {
            request.headers().iter().filter(move |header| header.field.equiv(name)).map(|header| header.value.as_str())
        };
        // Any other name could be one that a stranger has pointed at this machine.
        let host = match values("Host").collect::<Vec<_>>()[..] {
            [host] if self.is_own(host) => host,
            _ => return Verdict::Refuse("this server answers only to 127.0.0.1 and localhost, on its own port"),
        };
        if values("Origin").any(|origin| origin.strip_prefix("http://") != Some(host)) {
            return Verdict::Refuse("this server answers only its own page");
        }
        let path = request.url().split('?').next().and_then(|path| path.strip_prefix('/')).unwrap_or_default();
        let (key, route) = path.split_once('/').map_or((path, None), |(key, route)| (key, Some(route)));
        let is_key = |secret: &String| constant_time_eq(secret.as_bytes(), key.as_bytes());
        let spend_ticket = || lock(&self.ticket).take_if(|ticket| is_key(ticket));
        match route {
            Some(route) if is_key(&self.token) => Verdict::Admit(route),
            _ if is_key(&self.token) || spend_ticket().is_some() => Verdict::Redirect(format!("/{}/", self.token)),
            _ => Verdict::Refuse("open the whole address that `texloom preview` printed; it is new at each start"),
        }
    }

    fn is_own(&self, host: &str) -> bool {
        let (name, port) = host.split_once(':').unwrap_or((host, "80"));
        matches!(name, "127.0.0.1" | "localhost") && port == self.address.port().to_string()
    }
}

fn secret() -> io::Result<String> {
    let mut bytes = [0; 16];
    getrandom::fill(&mut bytes).map_err(io::Error::other)?;
    Ok(format!("{:032x}", u128::from_le_bytes(bytes)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_ticket_leads_to_the_page_once() -> io::Result<()> {
        let guard = Guard::new(SocketAddr::from(([127, 0, 0, 1], 80)))?;
        let url = guard.ticket_url()?;
        assert!(!url.contains(&guard.token));
        let host = "Host: localhost".parse().expect("this is a header");
        let request =
            tiny_http::TestRequest::new().with_path(&url["http://127.0.0.1:80".len()..]).with_header(host).into();
        assert!(matches!(guard.judge(&request), Verdict::Redirect(path) if guard.url().ends_with(&path)));
        assert!(matches!(guard.judge(&request), Verdict::Refuse(_)));
        Ok(())
    }
}
