//! A node from its start to its drain.

use std::{io, net::SocketAddr, sync::Arc, time::Duration};

use tokio::net::TcpListener;

use crate::{
    app::{App, Config},
    connection,
    room::Rooms,
    routes,
};

const DRAIN_TIME: Duration = Duration::from_secs(5);

/// A node that is listening.
pub struct Server {
    listener: TcpListener,
    address: SocketAddr,
    app: Arc<App>,
}

impl Server {
    /// Starts to listen. Call it within a multi-threaded Tokio runtime.
    pub fn bind(address: SocketAddr, config: Config) -> io::Result<Self> {
        let listener = connection::listen(address)?;
        let address = listener.local_addr()?;
        Ok(Self {
            listener,
            address,
            app: Arc::new(App::new(config, address)?),
        })
    }

    /// The address that it is bound to.
    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// Where other machines on the network reach it, if they can.
    pub fn network_address(&self) -> Option<SocketAddr> {
        self.app.site.network
    }

    /// Serves until `stop`. Then it commits what has arrived, tells pages to reconnect, and returns.
    pub async fn run(self, stop: impl Future<Output = ()>) {
        let Self { listener, app, .. } = self;
        let rooms = Rooms::new(Arc::clone(&app));
        tokio::select! {
            () = stop => {}
            _ = connection::accept(listener, routes::router(&app, &rooms), &app) => {}
            _ = rooms.run_timers() => {}
        }
        app.stopping.cancel();
        app.connections.close();
        let drain = async {
            rooms.drain().await;
            app.connections.wait().await;
        };
        if tokio::time::timeout(DRAIN_TIME, drain).await.is_err() {
            tracing::info!(
                connections = app.connections.len(),
                "stopping without the slowest connections"
            );
        }
    }
}
