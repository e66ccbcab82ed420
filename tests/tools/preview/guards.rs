//! Whom the server answers, and what it does with requests that make no sense.

use serde_json::json;

use super::client::Preview;
use crate::folder::Folder;

fn secret_script() -> (Folder, Preview) {
    let folder = Folder::with(&[("a.tex", "param classified = 1 in 0..2\nout a = classified * p.x")]);
    let preview = Preview::start(&folder, &["a.tex"]);
    (folder, preview)
}

pub fn every_route_needs_the_token() {
    let (_folder, preview) = secret_script();
    assert!(preview.host.starts_with("127.0.0.1:") && preview.token.len() == 32);
    assert_ne!(secret_script().1.token, preview.token);
    let token = &preview.token;
    for key in ["", "/", &format!("/{}", "0".repeat(32)), &format!("/{}", &token[..31]), &format!("/{token}0")] {
        for (method, route) in [("GET", ""), ("GET", "main.js"), ("POST", "script"), ("POST", "command")] {
            let reply = preview.send(&format!("{method} {key}/{route}"), &preview.own_host(), r#"{"known":0}"#);
            assert_eq!(reply.status, 403, "{method} {key}/{route}");
            assert!(
                !reply.head.contains(token) && !reply.text().contains(token) && !reply.text().contains("classified")
            );
        }
    }
    let unslashed = preview.send(&format!("GET /{token}"), &preview.own_host(), "");
    assert!(unslashed.status == 303 && unslashed.head.contains(&format!("Location: /{token}/")));
    assert_eq!(preview.stop(), "", "no request is logged");
}

pub fn only_its_own_host_and_origin_pass() {
    let (_folder, preview) = secret_script();
    let port: u16 = preview.host.split_once(':').unwrap().1.parse().unwrap();
    let status =
        |headers: &[String]| preview.send(&format!("POST /{}/script", preview.token), headers, r#"{"known":0}"#).status;
    for name in ["127.0.0.1", "localhost"] {
        assert_eq!(status(&[format!("Host: {name}:{port}"), format!("Origin: http://{name}:{port}")]), 200);
    }
    let [own] = preview.own_host();
    let hosts = [
        format!("a.test:{port}"),
        format!("localhost.a.test:{port}"),
        format!("127.0.0.1:{}", port ^ 1),
        "localhost".into(),
    ];
    for host in hosts {
        assert_eq!(status(&[format!("Host: {host}")]), 403, "{host}");
        assert_eq!(status(&[own.clone(), format!("Host: {host}")]), 403, "{host}");
        assert_eq!(status(&[own.clone(), format!("Origin: http://{host}")]), 403, "{host}");
    }
    assert_eq!(status(&[own, "Origin: null".into()]), 403);
    assert_eq!(status(&[]), 403);
}

pub fn it_serves_only_the_page() {
    let (_folder, preview) = secret_script();
    let page = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("src/cli/preview/page");
    for file in page.read_dir().unwrap().map(Result::unwrap) {
        let name = file.file_name().into_string().unwrap();
        let reply = preview.get(name.strip_suffix("index.html").unwrap_or(&name));
        assert_eq!((reply.status, &reply.body), (200, &std::fs::read(file.path()).unwrap()), "{name}");
        for header in
            ["Content-Security-Policy: default-src 'none';", "Referrer-Policy: no-referrer", "no-store", "nosniff"]
        {
            assert!(reply.head.contains(header), "{name} lacks {header}");
        }
        assert!(!reply.head.contains("unsafe-") && !reply.head.contains("Access-Control"));
    }
    for route in ["a.tex", "../a.tex", "%2e%2e/a.tex", "page/main.js", "main.js/", "script", "download"] {
        assert_eq!(preview.get(route).status, 404, "{route}");
    }
}

pub fn bad_requests_are_refused_by_name() {
    let (folder, preview) = secret_script();
    let refusals = [
        ("a", json!({ "size": [0, 8] }), "each side"),
        ("a", json!({ "region": [1, 0, 0, 1] }), "x0 < x1"),
        ("a", json!({ "time": 1e300 }), "finite"),
        ("a", json!({ "tile": "z" }), "tiles along"),
        ("a", json!({ "allow": ["."] }), "unknown field `allow`"),
        ("b", json!({}), "no output `b`"),
    ];
    for (output, settings, reason) in refusals {
        let command = json!({ "settings": settings, "only": output });
        for reply in
            [preview.post("frame", preview.order(output, &settings, "hasty")), preview.post("download", command)]
        {
            assert!(reply.status == 400 && reply.text().contains(reason), "{settings}: {}", reply.text());
        }
    }
    assert_eq!(preview.post("frame", json!("nonsense")).status, 400);
    let mut beyond = preview.order("a", &json!({ "size": [8, 8] }), "finished");
    beyond["pixel"] = json!([8, 0]);
    assert_eq!(preview.post("value", beyond).status, 400);

    let out_of_range = preview.frame("a", &json!({ "set": [["classified", "3"]] }), "hasty");
    assert_eq!(out_of_range.head["messages"][0]["message"], "`classified` must be in the range 0..2");
    assert!(out_of_range.samples.is_empty());
    let huge = preview.frame("a", &json!({ "size": [65536, 16] }), "finished");
    assert_eq!(huge.head["pictures"][0]["width"], 4096);
    assert_eq!(folder.names(), ["a.tex"]);
}

pub fn a_bad_command_line_serves_nothing() {
    let (folder, preview) = secret_script();
    folder.run("preview missing.tex").says(1, "cannot read `missing.tex`");
    folder.run("preview a.tex a.tex").says(2, "one script");
    folder.run("preview a.tex --set clasified=1").says(1, "did you mean `classified`");
    folder.run("preview a.tex --allow nowhere").says(1, "cannot read `nowhere`");
    folder.run("preview a.tex --device gpu").says(1, "no GPU adapter");
    let port = preview.host.split_once(':').unwrap().1;
    folder.run(&format!("preview a.tex --port {port}")).says(1, &format!("cannot listen on port {port}"));
}
