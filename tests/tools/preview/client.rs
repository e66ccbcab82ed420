//! A `texloom preview` of the test's own, and just enough HTTP to talk to it.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::Child;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use serde_json::{Value, json};

use crate::folder::Folder;

pub struct Preview {
    child: Child,
    /// Such as `127.0.0.1:40000`.
    pub host: String,
    pub token: String,
    turn: AtomicU64,
}

pub struct Reply {
    pub status: u16,
    pub head: String,
    pub body: Vec<u8>,
}

pub struct Frame {
    pub head: Value,
    /// Those of the first picture.
    pub samples: Vec<u8>,
}

impl Preview {
    pub fn start(folder: &Folder, arguments: &[&str]) -> Preview {
        Preview::of(folder.command("preview").args(arguments).spawn().unwrap())
    }

    pub fn of(mut child: Child) -> Preview {
        let mut url = String::new();
        BufReader::new(child.stdout.take().unwrap()).read_line(&mut url).unwrap();
        let [_, _, host, token, _] = url.split('/').collect::<Vec<_>>()[..] else {
            panic!("no address:\n{}", String::from_utf8_lossy(&child.wait_with_output().unwrap().stderr));
        };
        Preview { host: host.into(), token: token.into(), child, turn: AtomicU64::new(1) }
    }

    /// Sends `GET /path` or the like, with exactly these headers.
    pub fn send(&self, line: &str, headers: &[String], body: &str) -> Reply {
        let mut stream = TcpStream::connect(&self.host).unwrap();
        stream.set_read_timeout(Some(Duration::from_secs(120))).unwrap();
        let headers: String = headers.iter().map(|header| format!("{header}\r\n")).collect();
        let request =
            format!("{line} HTTP/1.1\r\n{headers}Connection: close\r\nContent-Length: {}\r\n\r\n{body}", body.len());
        stream.write_all(request.as_bytes()).unwrap();
        let mut bytes = Vec::new();
        stream.read_to_end(&mut bytes).unwrap();
        let body = bytes.split_off(bytes.windows(4).position(|end| end == b"\r\n\r\n").unwrap() + 4);
        let head = String::from_utf8(bytes).unwrap();
        Reply { status: head[9..12].parse().unwrap(), head, body }
    }

    pub fn own_host(&self) -> [String; 1] {
        [format!("Host: {}", self.host)]
    }

    pub fn get(&self, route: &str) -> Reply {
        self.send(&format!("GET /{}/{route}", self.token), &self.own_host(), "")
    }

    pub fn post(&self, route: &str, body: Value) -> Reply {
        self.send(&format!("POST /{}/{route}", self.token), &self.own_host(), &body.to_string())
    }

    /// The first state of the script that passes the test. One save may give several.
    pub fn script_where(&self, test: impl Fn(&Value) -> bool) -> Value {
        let mut known = json!(0);
        loop {
            let revision: Value = serde_json::from_slice(&self.post("script", json!({ "known": known })).body).unwrap();
            if test(&revision) {
                return revision;
            }
            assert_ne!(revision["version"], known, "the script stays at {revision}");
            known = revision["version"].clone();
        }
    }

    /// The body of a call for one output, which comes after all earlier ones.
    pub fn order(&self, output: &str, settings: &Value, purpose: &str) -> Value {
        let order = json!({ "settings": settings, "targets": [{ "name": output, "float": false }], "longest": 4096 });
        json!({ "page": 1, "turn": self.turn.fetch_add(1, Ordering::Relaxed), "order": order, "purpose": purpose })
    }

    pub fn frame(&self, output: &str, settings: &Value, purpose: &str) -> Frame {
        self.post("frame", self.order(output, settings, purpose)).frame()
    }

    /// Stops it, and returns what it wrote to standard error.
    pub fn stop(mut self) -> String {
        self.child.kill().unwrap();
        std::io::read_to_string(self.child.stderr.take().unwrap()).unwrap()
    }
}

impl Drop for Preview {
    fn drop(&mut self) {
        let _ = (self.child.kill(), self.child.wait());
    }
}

impl Reply {
    pub fn text(&self) -> String {
        String::from_utf8_lossy(&self.body).into()
    }

    #[track_caller]
    pub fn frame(&self) -> Frame {
        assert_eq!(self.status, 200, "{}", self.text());
        let end = 4 + u32::from_le_bytes(self.body[..4].try_into().unwrap()) as usize;
        let samples = self.body.get(end.next_multiple_of(4)..).unwrap_or_default().into();
        Frame { head: serde_json::from_slice(&self.body[4..end]).unwrap(), samples }
    }
}
