//! A client's connection, which hyper reads and writes while a search watches for its end.

use super::PATIENCE;
use std::io::{self, IoSlice};
use std::pin::Pin;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::task::{Context, Poll};
use tokio::io::{AsyncRead, AsyncWrite, ReadBuf};
use tokio::net::TcpStream;
use tokio::time::{Sleep, sleep};

struct Connection {
    stream: TcpStream,
    /// While the client takes no more of a reply: when to give it up.
    stall: Option<Pin<Box<Sleep>>>,
}

/// Its clones must stay in one task, since a stream wakes only the last task that tried to read it.
#[derive(Clone)]
pub struct Client(Arc<Mutex<Connection>>);

impl Client {
    pub fn new(stream: TcpStream) -> Client {
        Client(Arc::new(Connection { stream, stall: None }.into()))
    }

    fn connection(&self) -> MutexGuard<'_, Connection> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn with<T>(&self, call: impl FnOnce(Pin<&mut TcpStream>) -> T) -> T {
        call(Pin::new(&mut self.connection().stream))
    }

    /// Ready once the client has closed its side. hyper is told to ignore that, for clients that do so and then wait for
    /// a probe's answer: from here, those look just like ones that have gone.
    pub fn poll_closed(&self, context: &mut Context) -> Poll<()> {
        match self.with(|stream| stream.poll_peek(context, &mut ReadBuf::new(&mut [0]))) {
            Poll::Ready(Ok(0) | Err(_)) => Poll::Ready(()),
            // A further request hides the end, and leaves the search to its time limit.
            Poll::Ready(Ok(_)) | Poll::Pending => Poll::Pending,
        }
    }
}

impl AsyncRead for Client {
    fn poll_read(self: Pin<&mut Self>, context: &mut Context, buffer: &mut ReadBuf) -> Poll<io::Result<()>> {
        self.with(|stream| stream.poll_read(context, buffer))
    }
}

impl AsyncWrite for Client {
    fn poll_write(self: Pin<&mut Self>, context: &mut Context, bytes: &[u8]) -> Poll<io::Result<usize>> {
        self.poll_write_vectored(context, &[IoSlice::new(bytes)])
    }

    fn poll_write_vectored(self: Pin<&mut Self>, context: &mut Context, parts: &[IoSlice]) -> Poll<io::Result<usize>> {
        let Connection { stream, stall } = &mut *self.connection();
        let written = Pin::new(stream).poll_write_vectored(context, parts);
        if written.is_ready() {
            *stall = None;
            return written;
        }
        let stall = stall.get_or_insert_with(|| Box::pin(sleep(PATIENCE)));
        stall.as_mut().poll(context).map(|()| Err(io::ErrorKind::TimedOut.into()))
    }

    fn is_write_vectored(&self) -> bool {
        true
    }

    fn poll_flush(self: Pin<&mut Self>, context: &mut Context) -> Poll<io::Result<()>> {
        self.with(|stream| stream.poll_flush(context))
    }

    fn poll_shutdown(self: Pin<&mut Self>, context: &mut Context) -> Poll<io::Result<()>> {
        self.with(|stream| stream.poll_shutdown(context))
    }
}
