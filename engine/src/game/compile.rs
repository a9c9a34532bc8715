pub use crate::compile::*;
