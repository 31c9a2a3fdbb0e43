//! Where each pod lands after `migrate`.
