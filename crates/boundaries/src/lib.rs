//! Checks a workspace's dependency rules from cargo test.
