//! macOS and the BSDs, where nothing that we can use closes files and the network.

use std::error::Error;
use std::io;

use super::Reach;

pub fn shut_in(_: &Reach) -> Result<(), Box<dyn Error>> {
    Err("only Linux can do that".into())
}

pub fn bound_processes() -> Result<(), Box<dyn Error>> {
    Err(io::Error::from(io::ErrorKind::Unsupported).into())
}
