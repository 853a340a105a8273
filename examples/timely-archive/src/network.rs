//! Starting timely, and the one dataflow that is run on it: an all-to-all exchange.

use std::cell::RefCell;
use std::io::{self, Read, Write};
use std::net::{SocketAddr, TcpListener, TcpStream};
use std::rc::Rc;
use std::time::{Duration, Instant};

use anyhow::{Context, Error, Result};
use timely::communication::Hooks;
use timely::communication::allocator::zero_copy::initialize::initialize_networking_from_sockets;
use timely::communication::allocator::{AllocatorBuilder, ProcessBuilder};
use timely::dataflow::InputHandle;
use timely::dataflow::channels::pact::Exchange;
use timely::dataflow::operators::{Input, Operator};
use timely::worker::Worker;
use timely::{ExchangeData, WorkerConfig};

/// Runs `work` as one worker among these.
pub fn run(
    workers: &[SocketAddr],
    index: usize,
    patience: Duration,
    work: impl Fn(&mut Worker) + Send + Sync + 'static,
) -> Result<()> {
    let sockets = connect(workers, index, Instant::now() + patience)?;
    let hooks = Hooks::default();
    let local = ProcessBuilder::new_typed_vector(1, hooks.refill.clone(), None);
    let (builders, guard) = initialize_networking_from_sockets(local, sockets, index, 1, hooks)?;
    let builders = builders.into_iter().map(AllocatorBuilder::Tcp).collect();
    let running =
        timely::execute::execute_from(builders, Box::new(guard), WorkerConfig::default(), work);
    running.map_err(Error::msg)?.join().into_iter().try_for_each(|done| done.map_err(Error::msg))
}

/// Calls each earlier worker, and takes each later one's call. Timely's own start-up would wait
/// for a missing worker for ever, and sleeps a second between tries.
fn connect(
    workers: &[SocketAddr],
    index: usize,
    deadline: Instant,
) -> Result<Vec<Option<TcpStream>>> {
    let mut sockets = Vec::from_iter((0..workers.len().max(1)).map(|_| None));
    let Some(address) = workers.get(index) else { return Ok(sockets) };
    let listener = TcpListener::bind(address).with_context(|| format!("listening on {address}"))?;
    listener.set_nonblocking(true)?;
    let missing =
        |peer: usize| format!("worker {peer}, at {}, did not start in time", workers[peer]);

    for (peer, address) in workers[..index].iter().enumerate() {
        let call = || TcpStream::connect_timeout(address, Duration::from_secs(5));
        let mut socket = retry(deadline, call).with_context(|| missing(peer))?;
        socket.write_all(&(index as u64).to_le_bytes())?;
        sockets[peer] = Some(socket);
    }
    while let Some(awaited) = (index + 1..workers.len()).find(|&peer| sockets[peer].is_none()) {
        let (mut socket, _) =
            retry(deadline, || listener.accept()).with_context(|| missing(awaited))?;
        let mut peer = [0; 8];
        socket.set_nonblocking(false)?;
        socket.set_read_timeout(Some(Duration::from_secs(5)))?;
        socket.read_exact(&mut peer).context("a caller did not say which worker it is")?;
        socket.set_read_timeout(None)?;
        let peer = u64::from_le_bytes(peer) as usize;
        let place = sockets.get_mut(peer).filter(|place| peer > index && place.is_none());
        *place.with_context(|| format!("an unexpected caller says that it is worker {peer}"))? =
            Some(socket);
    }
    sockets.iter().flatten().try_for_each(|socket| socket.set_nodelay(true))?;
    Ok(sockets)
}

fn retry<T>(deadline: Instant, mut attempt: impl FnMut() -> io::Result<T>) -> io::Result<T> {
    loop {
        match attempt() {
            Err(_) if Instant::now() < deadline => std::thread::sleep(Duration::from_millis(5)),
            done => return done,
        }
    }
}

/// Lets `produce` send items to workers, and returns all that were sent to this one, in no fixed
/// order. It returns only when every worker has finished producing.
pub fn shuffle<T: ExchangeData + Clone>(
    worker: &mut Worker,
    produce: impl FnOnce(&mut dyn FnMut(usize, T)) -> Result<()>,
) -> Result<Vec<T>> {
    let received = Rc::new(RefCell::new(Vec::new()));
    let mut input = InputHandle::<u64, _>::new();
    worker.dataflow(|scope| {
        let received = Rc::clone(&received);
        let to_worker = Exchange::new(|(to, _): &(usize, T)| *to as u64);
        scope.input_from(&mut input).container::<Vec<_>>().sink(
            to_worker,
            "Receive",
            move |(input, _)| {
                input.for_each(|_, items| {
                    received.borrow_mut().extend(items.drain(..).map(|(_, item)| item))
                });
            },
        );
    });
    let mut sent = 0_usize;
    let produced = produce(&mut |to, item| {
        input.send((to, item));
        sent += 1;
        if sent.is_multiple_of(1_024) {
            worker.step();
        }
    });
    if let Err(error) = produced {
        // Closing the input would tell the others that this worker's share is whole.
        std::mem::forget(input);
        return Err(error);
    }
    drop(input);
    while worker.step_or_park(None) {}
    Ok(received.take())
}

/// Every worker's items, on every worker.
pub fn broadcast<T: ExchangeData + Clone>(worker: &mut Worker, items: Vec<T>) -> Result<Vec<T>> {
    let peers = worker.peers();
    shuffle(worker, |send| {
        (0..peers).for_each(|peer| items.iter().for_each(|item| send(peer, item.clone())));
        Ok(())
    })
}
