//! The workbench: one page, and a socket on which each of its tabs asks questions.

mod assets;
pub mod companion;
mod guard;
mod jobs;
mod socket;

use std::io;
use std::net::{Ipv4Addr, TcpListener};
use std::sync::Arc;

use axum::routing::get;

use self::jobs::Pool;
pub use crate::page::Settings;

/// Every pass over an expression recurses, and needs this much of any thread that it runs on.
pub const STACK_BYTES: usize = 16 << 20;

/// What all tabs share.
struct Shared {
    settings: Settings,
    pool: Pool,
}

#[derive(serde::Serialize)]
pub struct Workbench {
    #[serde(skip)]
    listener: TcpListener,
    pub url: String,
}

impl Workbench {
    /// Port 0 is any that is free.
    pub fn bind(port: u16) -> io::Result<Workbench> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port))?;
        listener.set_nonblocking(true)?;
        Ok(Workbench { url: format!("http://{}/", listener.local_addr()?), listener })
    }

    /// Serves until the process ends.
    pub fn run(self, settings: Settings) -> io::Result<()> {
        let router = assets::routes()
            .route("/socket", get(socket::upgrade))
            .layer(axum::middleware::from_fn(guard::own_page_only))
            .with_state(Arc::new(Shared { settings, pool: Pool::new() }));
        let mut runtime = tokio::runtime::Builder::new_multi_thread();
        runtime.worker_threads(2).thread_stack_size(STACK_BYTES).enable_all().build()?.block_on(async {
            let listener = tokio::net::TcpListener::from_std(self.listener)?;
            // Without this, a short answer would wait for the one before it to be acknowledged.
            let listener = axum::serve::ListenerExt::tap_io(listener, |stream| drop(stream.set_nodelay(true)));
            axum::serve(listener, router).await
        })
    }
}
