mod dice;
mod games;
mod language;
mod limits;
mod puzzles;
mod session;
#[cfg(test)]
mod testing;
mod text;
mod work;
