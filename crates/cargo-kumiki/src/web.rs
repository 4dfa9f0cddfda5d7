//! `cargo kumiki web`.

use std::io::Write;
use std::net::Ipv4Addr;
use std::path::{self, Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result, anyhow, ensure};
use clap::Args;
use tiny_http::{Header, Response, Server};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::cargo::{Built, Flags, package_folder};

const TARGET: &str = "wasm32-unknown-unknown";
/// The profile is not called `web`, or cargo would keep its own files in the page's folder.
const SMALL: [&str; 7] = [
    "--profile=page",
    "--config=profile.page.inherits='release'",
    "--config=profile.page.opt-level='z'",
    "--config=profile.page.lto=true",
    "--config=profile.page.codegen-units=1",
    "--config=profile.page.strip=true",
    "--config=target.wasm32-unknown-unknown.rustflags=['-Clink-arg=--compress-relocations']",
];

#[derive(Debug, Args)]
pub(crate) struct Web {
    /// The page's title [default: the program's name]
    #[arg(long)]
    title: Option<String>,
    /// The page's folder. The zip goes beside it [default: the workspace's target/web]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Then serve the page to this machine, until Ctrl+C
    #[arg(long)]
    serve: bool,
    /// The port to serve on, or 0 for any
    #[arg(long, default_value_t = 8000, requires = "serve")]
    port: u16,
    #[command(flatten)]
    cargo: Flags,
}

struct File {
    name: &'static str,
    media_type: &'static str,
    bytes: Vec<u8>,
}

impl Web {
    pub(crate) fn run(self) -> Result<()> {
        check_target()?;
        let workspace = self.cargo.workspace()?;
        let usual = workspace.join("target").join("web");
        let folder = self.out.as_ref().unwrap_or(&usual);
        let files = self.gather(&self.build(&workspace)?)?;
        let out = folder.display();
        let archive = write(folder, &files).with_context(|| format!("cannot write {out}"))?;
        let size = files[0].bytes.len();
        eprintln!(
            "Built {out}, with a game.wasm of {size} bytes, and {} for itch.io.",
            archive.display()
        );
        if self.serve {
            return serve(&files, self.port);
        }
        eprintln!("To play it here, add --serve.");
        Ok(())
    }

    fn build(&self, workspace: &Path) -> Result<Built> {
        let short_paths = self.short_paths(workspace)?;
        let mut flags = vec!["--target", TARGET, &short_paths];
        if !self.cargo.has_profile() {
            flags.extend(SMALL);
        }
        let (mut cargo, output) = self.cargo.start_build(&flags)?;
        let built = Built::read(output);
        ensure!(cargo.wait()?.success(), "the game did not build");
        Ok(built)
    }

    /// Each place that can panic holds its file's path. A library's would name the author's home folder.
    fn short_paths(&self, workspace: &Path) -> Result<String> {
        let folders = self
            .cargo
            .dependency_folders(workspace, TARGET)?
            .into_iter();
        let flags = folders.map(|folder| format!("--remap-path-prefix={folder}="));
        let flags = toml::Value::from(Vec::from_iter(flags));
        Ok(format!("--config=target.{TARGET}.rustflags={flags}"))
    }

    /// The game comes first. The scripts are those of the packages that it was linked with.
    fn gather(&self, built: &Built) -> Result<[File; 4]> {
        let (program, wasm) = built.program()?;
        let script = |library: &str, file: &str| {
            let linked = built.artifacts.iter().find(|it| it.target.name == library);
            let linked = linked
                .with_context(|| format!("{} does not use {library}", program.target.name))?;
            read(&package_folder(linked).join("js").join(file))
        };
        let page = String::from_utf8(script("kumiki_macroquad", "index.html")?)?;
        let title = self.title.as_ref().unwrap_or(&program.target.name);
        let files = [
            ("game.wasm", "application/wasm", read(wasm)?),
            (
                "index.html",
                "text/html",
                with_title(&page, title).into_bytes(),
            ),
            (
                "kumiki.js",
                "text/javascript",
                script("kumiki_macroquad", "kumiki.js")?,
            ),
            (
                "mq_js_bundle.js",
                "text/javascript",
                script("macroquad", "mq_js_bundle.js")?,
            ),
        ];
        Ok(files.map(|(name, media_type, bytes)| File {
            name,
            media_type,
            bytes,
        }))
    }
}

fn check_target() -> Result<()> {
    let mut rustc = Command::new(env::var_os("RUSTC").unwrap_or("rustc".into()));
    rustc.args(["--print", "target-libdir", "--target", TARGET]);
    let folder = String::from_utf8(rustc.output().context("cannot run rustc")?.stdout)?;
    ensure!(
        Path::new(folder.trim_end()).is_dir(),
        "Rust's WebAssembly target is missing; install it with: rustup target add {TARGET}"
    );
    Ok(())
}

fn read(path: &Path) -> Result<Vec<u8>> {
    fs::read(path).with_context(|| format!("cannot read {}", path.display()))
}

fn with_title(page: &str, title: &str) -> String {
    let title = title.replace('&', "&amp;").replace('<', "&lt;");
    page.replace("<title>Game</title>", &format!("<title>{title}</title>"))
}

/// Gives the path of the zip.
fn write(folder: &Path, files: &[File]) -> Result<PathBuf> {
    fs::create_dir_all(folder)?;
    let mut archive = PathBuf::from_iter(path::absolute(folder)?.components()).into_os_string();
    archive.push(".zip");
    let mut zip = ZipWriter::new(fs::File::create(&archive)?);
    for file in files {
        fs::write(folder.join(file.name), &file.bytes)?;
        zip.start_file(file.name, SimpleFileOptions::default())?;
        zip.write_all(&file.bytes)?;
    }
    zip.finish()?;
    Ok(archive.into())
}

/// It serves the page's own files from memory, and so can give away no other.
fn serve(files: &[File], port: u16) -> Result<()> {
    let server = Server::http((Ipv4Addr::LOCALHOST, port)).map_err(|error| {
        anyhow!("cannot serve on port {port}: {error}; choose another with --port")
    })?;
    eprintln!("Play it at http://{}/", server.server_addr());
    for request in server.incoming_requests() {
        let name = match request.url().split('?').next() {
            Some("/") | None => "index.html",
            Some(path) => path.trim_start_matches('/'),
        };
        let response = match files.iter().find(|file| file.name == name) {
            Some(file) => {
                let headers = [
                    ("Content-Type", file.media_type),
                    ("Cache-Control", "no-store"),
                ];
                let headers = headers
                    .into_iter()
                    .flat_map(|(name, value)| Header::from_bytes(name, value));
                headers.fold(Response::from_data(&*file.bytes), Response::with_header)
            }
            None => Response::from_string("There is no such file.").with_status_code(404),
        };
        // A browser that has gone away needs no answer. With the length, the page shows its progress.
        let _ = request.respond(response.with_chunked_threshold(usize::MAX));
    }
    Ok(())
}
