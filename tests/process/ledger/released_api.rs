//! A program that was written against warlog 0.2.1 still compiles. Lines are only ever added here.

use std::{
    fmt::{Debug, Display},
    panic::{RefUnwindSafe, UnwindSafe},
    path::{Path, PathBuf},
    process::ExitCode,
};

use warlog::{Error, ErrorKind, Home, Ledger, State};

type Outcome<T> = Result<T, Error>;

#[test]
fn every_function_keeps_its_signature() {
    let _: fn() -> ExitCode = warlog::main;

    let _: fn(&Error) -> ErrorKind = Error::kind;
    let _: fn(&Error) -> Option<&str> = Error::code;
    let _: fn(&Error) -> &str = Error::hint;

    let _: fn() -> Outcome<Home> = Home::from_env;
    let _: fn(&Home) -> Outcome<String> = Home::public_key;

    let _: fn(&mut Ledger, &Home, &str, Option<&str>) -> Outcome<()> = Ledger::add_player;
    let _: fn(&mut Ledger, &Home, &str) -> Outcome<Vec<String>> = Ledger::record;
    let _: fn(&Ledger) -> Outcome<State> = Ledger::state;
    let _: fn(&Ledger) -> Outcome<Vec<u8>> = Ledger::export;
    let _: fn(&mut Ledger, &[u8]) -> Outcome<usize> = Ledger::merge;
    let _: fn(&Ledger) -> Outcome<String> = Ledger::audit;

    let _: fn(&State) -> String = State::digest;
    let _: fn(&State) -> bool = State::is_contested;
    let _: fn(&State) -> String = State::to_json;
}

#[test]
fn a_folder_is_still_anything_that_gives_a_path() {
    fn with_any<Owned: Into<PathBuf>, Borrowed: AsRef<Path>>() {
        let _: fn(Owned) -> Home = Home::at;
        let _: fn(Borrowed, &Home, &str, &str) -> Outcome<Ledger> = Ledger::init;
        let _: fn(Borrowed) -> Outcome<Ledger> = Ledger::open;
        let _: fn(Borrowed, &[u8]) -> Outcome<Ledger> = Ledger::join;
    }
    with_any::<String, &str>();
}

#[test]
fn every_kind_of_error_keeps_its_name_and_number() {
    let kinds = [ErrorKind::Refused, ErrorKind::Usage, ErrorKind::Damaged];
    assert_eq!(kinds.map(|kind| kind as u8), [0, 1, 2]);
}

#[test]
fn every_type_keeps_its_traits() {
    fn is_movable<T: Send + Unpin + 'static>() {}
    fn is_plain<T: Clone + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + 'static>() {}
    fn is_debug<T: Debug>() {}
    fn is_error<T: std::error::Error + Debug + Display>() {}
    fn is_value<T: Copy + Debug + PartialEq + Eq>() {}

    is_plain::<Error>();
    is_error::<Error>();
    is_plain::<ErrorKind>();
    is_value::<ErrorKind>();
    is_plain::<Home>();
    is_debug::<Home>();
    is_plain::<State>();
    // The released `Ledger` is not `Sync`, `UnwindSafe` or `RefUnwindSafe`.
    is_movable::<Ledger>();
}
