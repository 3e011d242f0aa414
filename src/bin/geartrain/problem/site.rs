//! All that the command line knows of each format and its judge.

use geartrain::format::Format;

pub struct Site {
    pub format: Format,
    /// Other names for the format.
    pub aliases: &'static [&'static str],
    pub korean_title: &'static str,
    pub host: &'static Host,
    /// Whether each answer comes after `#case`.
    pub labels_cases: bool,
    /// The largest input that the judge gives. Each count is at least 1.
    pub cases: usize,
    pub fewest_gears: usize,
    pub gears: usize,
    pub moves: usize,
    pub megabytes: u64,
}

/// Who runs a judge.
#[derive(PartialEq)]
pub struct Host {
    pub name: &'static str,
    pub korean_name: &'static str,
    /// What a Java solution's class must be called.
    pub java_class: &'static str,
    /// Without this, the stack may take all the memory.
    pub stack_megabytes: Option<u64>,
}

pub const BAEKJOON: &Host = &Host {
    name: "Baekjoon",
    korean_name: "백준",
    java_class: "Main",
    stack_megabytes: None,
};
pub const SWEA: &Host = &Host {
    name: "SWEA",
    korean_name: "SWEA",
    java_class: "Solution",
    stack_megabytes: Some(1),
};

/// The first site is the default. A format that the library gains does not compile until it is here.
pub static SITES: [Site; Format::ALL.len()] = [
    Site {
        format: Format::Boj14891,
        aliases: &["14891", "codetree"],
        korean_title: "백준 14891번",
        host: BAEKJOON,
        labels_cases: false,
        cases: 1,
        fewest_gears: 4,
        gears: 4,
        moves: 100,
        megabytes: 512,
    },
    Site {
        format: Format::Boj15662,
        aliases: &["15662"],
        korean_title: "백준 15662번",
        host: BAEKJOON,
        labels_cases: false,
        cases: 1,
        fewest_gears: 1,
        gears: 1000,
        moves: 1000,
        megabytes: 512,
    },
    Site {
        format: Format::Swea4013,
        aliases: &["4013"],
        korean_title: "SWEA 4013번",
        host: SWEA,
        labels_cases: true,
        cases: 50,
        fewest_gears: 4,
        gears: 4,
        moves: 20,
        megabytes: 256,
    },
];

impl Site {
    pub fn of(format: Format) -> &'static Self {
        SITES
            .iter()
            .find(|site| site.format == format)
            .expect("every format has a site")
    }

    /// What the judge expects before the score of a case.
    pub fn label(&self, case: u64) -> String {
        match self.labels_cases {
            true => format!("#{case} "),
            false => String::new(),
        }
    }
}
