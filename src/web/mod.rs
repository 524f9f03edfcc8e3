//! Pages for a browser. They show what the ledger computes, and hold no rule.

mod board;
