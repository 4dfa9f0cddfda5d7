//! `cargo kumiki web`. A stand-in for the game and its libraries keeps these quick. The browser's tests play
//! the real pages.

use std::fs;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::Stdio;

use tempfile::TempDir;

use crate::{kumiki, repository};

#[cfg(unix)]
#[test]
fn with_no_target_it_says_what_to_install() {
    let folder = TempDir::new().unwrap();
    // It prints its arguments, which name no folder.
    let said = crate::refusal(kumiki(folder.path()).arg("web").env("RUSTC", "echo"));
    assert!(
        said.contains("rustup target add wasm32-unknown-unknown"),
        "{said}"
    );
}

fn stand_in() -> TempDir {
    let folder = TempDir::new().unwrap();
    let write = |path: &str, text: &str| {
        let file = folder.path().join(path);
        fs::create_dir_all(file.with_file_name("")).unwrap();
        fs::write(file, text).unwrap();
    };
    let package = |name: &str| format!("[package]\nname = '{name}'\nedition = '2024'\n");
    let uses =
        "[dependencies]\nmacroquad.path = 'macroquad'\nkumiki-macroquad.path = 'kumiki-macroquad'";
    write(
        "Cargo.toml",
        &format!("{}{uses}\n[workspace]", package("game")),
    );
    write("src/main.rs", "fn main() {}");
    for library in ["macroquad", "kumiki-macroquad"] {
        write(&format!("{library}/Cargo.toml"), &package(library));
        write(&format!("{library}/src/lib.rs"), "");
    }
    let page = fs::read_to_string(repository().join("crates/macroquad/js/index.html"));
    write("kumiki-macroquad/js/index.html", &page.unwrap());
    write("kumiki-macroquad/js/kumiki.js", "ours");
    write("macroquad/js/mq_js_bundle.js", "theirs");
    folder
}

#[test]
#[ignore = "needs Rust's WebAssembly target"]
fn it_builds_four_files_zips_them_and_serves_no_other() {
    let game = stand_in();
    let mut web = kumiki(game.path());
    web.args(["web", "--serve", "--port", "0", "--title", "</title> & 灯"]);
    let mut server = web
        .env_remove("CARGO_TARGET_DIR")
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let mut said = BufReader::new(server.stderr.take().unwrap())
        .lines()
        .map(Result::unwrap);
    let address =
        said.find_map(|line| Some(line.strip_prefix("Play it at http://")?.replace('/', "")));
    let get = |path: &str| -> std::io::Result<String> {
        let (mut stream, mut reply) = (
            TcpStream::connect(address.as_deref().unwrap_or_default())?,
            String::new(),
        );
        write!(stream, "GET {path} HTTP/1.0\r\n\r\n")?;
        stream.read_to_string(&mut reply).map(|_| reply)
    };
    let replies = ["/", "/kumiki.js", "/../../Cargo.toml"].map(get);
    server.kill().unwrap();
    server.wait().unwrap();

    let [page, script, other] = replies.map(Result::unwrap);
    assert!(address.unwrap().starts_with("127.0.0.1:"));
    assert!(page.contains("<title>&lt;/title> &amp; 灯</title>"));
    assert!(script.ends_with("ours") && other.contains(" 404 "));
    let zip = fs::File::open(game.path().join("target/web.zip")).unwrap();
    let mut zip = zip::ZipArchive::new(zip).unwrap();
    assert_eq!(zip.len(), 4);
    for file in fs::read_dir(game.path().join("target/web"))
        .unwrap()
        .map(Result::unwrap)
    {
        let mut bytes = Vec::new();
        let mut zipped = zip.by_name(file.file_name().to_str().unwrap()).unwrap();
        zipped.read_to_end(&mut bytes).unwrap();
        assert_eq!(bytes, fs::read(file.path()).unwrap());
    }
}

#[test]
#[ignore = "needs Rust's WebAssembly target"]
fn a_page_does_not_say_where_its_libraries_were() {
    let (game, outside) = (stand_in(), TempDir::new().unwrap());
    let library = outside.path().join("one's 灯 = private/faulty");
    fs::create_dir_all(library.join("src")).unwrap();
    fs::write(library.join("Cargo.toml"), "[package]\nname = 'faulty'").unwrap();
    fs::write(library.join("src/lib.rs"), "pub fn fail() { panic!() }").unwrap();
    let manifest = game.path().join("Cargo.toml");
    let path = toml::Value::from(library.to_str().unwrap());
    let text = fs::read_to_string(&manifest).unwrap();
    let uses = format!("faulty.path = {path}\n[workspace]");
    fs::write(manifest, text.replace("[workspace]", &uses)).unwrap();
    let main = "fn main() { faulty::fail() }";
    fs::write(game.path().join("src/main.rs"), main).unwrap();

    let mut web = kumiki(game.path());
    let built = web.arg("web").env_remove("CARGO_TARGET_DIR").status();
    assert!(built.unwrap().success());
    let wasm = fs::read(game.path().join("target/web/game.wasm")).unwrap();
    let wasm = String::from_utf8_lossy(&wasm);
    assert!(wasm.contains("faulty/src/lib.rs") && !wasm.contains("private"));
}
