//! Instantiates much of the standard library, so that the benchmark has real compiler output.
//! Each `--cfg` chooses a part, and every part is instantiated for a few types of record.
#![allow(dead_code, unused_imports)]
use std::collections::{BTreeMap, BTreeSet, BinaryHeap, HashMap, VecDeque};
use std::sync::{mpsc, Arc, Mutex};

#[derive(Clone, Debug, Hash, PartialEq, Eq, PartialOrd, Ord)]
pub struct Record<const N: usize> {
    name: String,
    keys: [i64; N],
}

fn sorting<const N: usize>(mut records: Vec<Record<N>>) -> String {
    records.sort();
    records.dedup();
    records.sort_unstable_by_key(|record| record.keys.iter().filter(|key| *key & 4 == 0).count());
    let heap: BinaryHeap<_> = records.into_iter().collect();
    format!("sorted: {:?}\n", heap.into_sorted_vec())
}

fn containers<const N: usize>(records: Vec<Record<N>>) -> String {
    let mut groups: BTreeMap<Record<N>, VecDeque<String>> = BTreeMap::new();
    let mut named: HashMap<String, BTreeSet<Record<N>>> = HashMap::new();
    for record in records {
        let words = record.name.split_whitespace().map(str::to_uppercase);
        groups.entry(record.clone()).or_default().extend(words);
        named.entry(record.name.replace("\"", "; ")).or_default().insert(record);
    }
    groups.retain(|_, words| words.len() > N);
    format!("{groups:?} {named:#?}")
}

fn tasks<const N: usize>(records: Vec<Record<N>>) -> String {
    let (sender, receiver) = mpsc::channel();
    let total = Arc::new(Mutex::new(0));
    for record in records {
        let (sender, total) = (sender.clone(), total.clone());
        std::thread::spawn(move || {
            *total.lock().expect("a task has failed") += record.keys.iter().sum::<i64>();
            sender.send(record)
        });
    }
    drop(sender);
    receiver.iter().map(|record| record.name).collect()
}

macro_rules! part {
    ($part:ident) => {
        #[cfg($part)]
        pub mod $part {
            use super::*;
            pub static SMALL: fn(Vec<Record<1>>) -> String = $part;
            pub static LARGE: fn(Vec<Record<9>>) -> String = $part;
        }
    };
}

part!(sorting);
part!(containers);
part!(tasks);
