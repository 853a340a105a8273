//! Dates as files give them. One without a zone is in UTC, whatever the machine's zone.

use anyhow::{Result, anyhow, bail, ensure};
use jiff::ToSpan;
use jiff::civil::{Date, DateTime, Time};
use jiff::fmt::temporal::Pieces;
use jiff::tz::{Offset, TimeZone};
use newsclust::Timestamp;

use super::{Rules, quoted};

/// How to read a date such as 01/02/2026.
#[derive(Clone, Copy, PartialEq)]
pub enum DateOrder {
    /// Day first: 1 February
    Dmy,
    /// Month first: 2 January
    Mdy,
}

const YEAR: f64 = 365.0 * 86_400.0;
/// Only this many bytes are read, so that a long text in a date's place costs nothing.
const LONGEST_DATE: usize = 200;
/// How databases and data frames write a missing date.
const NO_DATE: [&str; 8] = ["null", "none", "nan", "nat", "na", "n/a", "\\n", "-"];
/// How PHP, MySQL, Go and .NET write a date that was never set.
const NEVER_SET: [&str; 3] = ["0000", "0001-01-01", "-0001"];
const NEVER_SET_IN_WORDS: [&str; 3] = ["Nov -0001", "Nov -001", "Jan 0001"];
const MONTHS: [&str; 12] =
    ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];
const WEEKDAYS: [&str; 7] = ["mon", "tue", "wed", "thu", "fri", "sat", "sun"];
/// RFC 2822's zones and the commonest others, with minutes east of UTC.
#[rustfmt::skip]
const ZONES: [(&str, i32); 22] = [
    ("", 0), ("z", 0), ("ut", 0), ("utc", 0), ("gmt", 0), ("bst", 60), ("cet", 60), ("cest", 120),
    ("eet", 120), ("eest", 180), ("jst", 540), ("kst", 540), ("aest", 600), ("aedt", 660),
    ("est", -300), ("edt", -240), ("cst", -360), ("cdt", -300),
    ("mst", -420), ("mdt", -360), ("pst", -480), ("pdt", -420),
];
/// North American zones that leave it to the date whether it is summer, as POSIX names them.
const SEASONAL_ZONES: [(&str, &str); 4] =
    [("et", "EST5EDT"), ("ct", "CST6CDT"), ("mt", "MST7MDT"), ("pt", "PST8PDT")];

/// Reads a date, with or without a time of day. `None` is a date that says it is missing.
pub fn parse(text: &str, rules: &Rules) -> Result<Option<Timestamp>> {
    if matches!(text.as_bytes(), [b'1' | b'2', _, _, _, b'-', ..])
        && let Some(time) = utc_seconds(text).or_else(|| iso_8601(text))
    {
        return Ok(Some(time));
    }
    if NEVER_SET.iter().any(|start| text.starts_with(start))
        || NEVER_SET_IN_WORDS.iter().any(|part| text.contains(part))
    {
        return Ok(None);
    }
    if number(text).is_none() {
        return parse_unchecked(text, rules);
    }
    let digits = text.split('.').next().unwrap_or(text);
    // As Unix time these would be in the 1970s, but 2026021014 could be a second in 2034.
    let is_unix_time_possible = |time: &Timestamp| {
        let is_past = |now: Timestamp| number(digits) < Some(now.unix_seconds() as f64 + YEAR);
        digits.len() == 10 && rules.now.is_none_or(|now| is_past(now) || *time > now)
    };
    if let Some(time) = packed(digits).filter(|time| !is_unix_time_possible(time)) {
        return Ok(Some(time));
    }
    let has_year_last = matches!(digits.len(), 7 | 8) && {
        let (day_and_month, year) = digits.split_at(digits.len() - 4);
        let (first, second) = day_and_month.split_at(day_and_month.len() - 2);
        (year.starts_with("19") || year.starts_with("20"))
            && date(&format!("{first} {second} {year}"), Some(DateOrder::Dmy))
                .or(date(&format!("{first} {second} {year}"), Some(DateOrder::Mdy)))
                .is_some()
    };
    let is_doubtful = |it: f64| matches!(it, 1e3..1e6 | 2.0e7..2.1e7 | 2.0e11..2.1e11);
    ensure!(
        !has_year_last && !number(digits).is_some_and(is_doubtful),
        "the time {} looks like a year, a spreadsheet's day number or part of a date, and not \
         like Unix time; write it as a date, such as 2026-02-10",
        quoted(text)
    );
    parse_unchecked(text, rules)
}

/// As [`parse`], but takes any number for Unix time and any year for a real one.
pub(super) fn parse_unchecked(text: &str, rules: &Rules) -> Result<Option<Timestamp>> {
    if let Some(number) = number(text) {
        let packed = Some(text).filter(|it| matches!(it.len(), 8 | 14)).and_then(packed);
        return packed.map_or_else(|| unix_time(number), Ok).map(Some);
    }
    if let Some(time) = iso_8601(text) {
        return Ok(Some(time));
    }
    let lower = text.get(..LONGEST_DATE).unwrap_or(text).to_ascii_lowercase();
    if NO_DATE.contains(&lower.as_str()) {
        return Ok(None);
    }
    let has_dots = lower.contains(".m.");
    let lower = if has_dots { lower.replace("a.m.", "am").replace("p.m.", "pm") } else { lower };
    if let Some(time) = written(&lower, rules.date_order) {
        return Ok(Some(time));
    }
    let (text, option) = (quoted(text), (rules.option)("date-order"));
    let any_order = Some(DateOrder::Dmy);
    let without_zone = lower.rsplit_once(' ').filter(|(rest, _)| rest.contains(':'));
    match rules.date_order {
        Some(_) if written(&lower, None).is_some() => {
            bail!("the date {text} is not in the order that {option} gives")
        }
        None if written(&lower, any_order).is_some() => bail!(
            "the date {text} is ambiguous: its day and month could be either way round; \
             pass {option} dmy or {option} mdy"
        ),
        order if without_zone.is_some_and(|it| written(it.0, order.or(any_order)).is_some()) => {
            bail!("the time {text} has an unknown zone; write it as an offset, such as +0530")
        }
        _ => bail!(
            "cannot read the time {text}; write it as 2026-02-10, 2026-02-10 14:00, \
             RFC 3339, RFC 2822 or Unix seconds"
        ),
    }
}

fn number(text: &str) -> Option<f64> {
    let is_numeric = |byte: u8| byte.is_ascii_digit() || byte == b'.';
    text.strip_prefix('-').unwrap_or(text).bytes().all(is_numeric).then(|| text.parse().ok())?
}

/// A number that can only be Unix seconds, and so need not be read as text.
pub fn plain_unix_seconds(number: f64) -> Option<Timestamp> {
    (1e8..1.9e9).contains(&number).then(|| Timestamp::from_unix_seconds(number as i64))
}

/// Unix time, in the unit that its size suggests.
fn unix_time(number: f64) -> Result<Timestamp> {
    // 10^11 seconds is the year 5138, and 10^11 milliseconds is 1973.
    let seconds = [1.0, 1e3, 1e6, 1e9].iter().map(|unit| number / unit).find(|s| s.abs() < 1e11);
    let seconds =
        seconds.ok_or_else(|| anyhow!("the time {number:e} is too large for Unix time"))?;
    Ok(Timestamp::from_unix_seconds(seconds.floor() as i64))
}

/// A date with nothing between its parts, from 20260210 to 20260210140000123.
fn packed(digits: &str) -> Option<Timestamp> {
    let is_packed =
        matches!(digits.len(), 8 | 10 | 12 | 14 | 17) && ("19".."22").contains(&&digits[..2]);
    let seconds = is_packed.then(|| format!("{digits:0<14.14}"))?;
    moment(DateTime::strptime("%Y%m%d%H%M%S", seconds).ok()?, Offset::UTC)
}

/// The first and last second of a year (`2026`), a month (`2026-02`), a day or a time.
pub fn period(text: &str) -> Result<(Timestamp, Timestamp)> {
    let starts = [("-01-01", 1.years()), ("-01", 1.months()), ("", 1.days())];
    let whole = starts.iter().filter(|_| !text.contains(':')).find_map(|&(rest, length)| {
        let first = Date::strptime("%F", format!("{text}{rest}")).ok()?;
        let end = DateTime::from(first).checked_add(length).ok()?.checked_sub(1.second()).ok()?;
        moment(first.into(), Offset::UTC).zip(moment(end, Offset::UTC))
    });
    if let Some(period) = whole.filter(|_| text.len() >= 4) {
        return Ok(period);
    }
    let time = parse(text, &Rules::default())?
        .ok_or_else(|| anyhow!("give a date, such as 2026-02-10"))?;
    let is_day = !text.contains(':') && time.unix_seconds() % 86_400 == 0;
    Ok((time, Timestamp::from_unix_seconds(time.unix_seconds() + i64::from(is_day) * 86_399)))
}

/// Whether this starts as `14:00` or `2:00 PM` does, with no date before it.
pub(super) fn is_time_of_day(text: &str) -> bool {
    matches!(text.trim_start().as_bytes(), [b'0'..=b'9', b':', ..] | [b'0'..=b'2', _, b':', ..])
}

fn moment(time: DateTime, offset: Offset) -> Option<Timestamp> {
    Some(Timestamp::from_unix_seconds(offset.to_timestamp(time).ok()?.as_second()))
}

/// `2026-02-10T14:00:00Z`. Most files have this form, and the general parser is several times slower.
fn utc_seconds(text: &str) -> Option<Timestamp> {
    let &[
        c1,
        c2,
        y1,
        y2,
        b'-',
        m1,
        m2,
        b'-',
        d1,
        d2,
        b'T',
        h1,
        h2,
        b':',
        n1,
        n2,
        b':',
        s1,
        s2,
        b'Z',
    ] = text.as_bytes()
    else {
        return None;
    };
    let pair = |tens: u8, ones: u8| {
        (tens.is_ascii_digit() && ones.is_ascii_digit())
            .then(|| ((tens - b'0') * 10 + (ones - b'0')) as i8)
    };
    let year = i16::from(pair(c1, c2)?) * 100 + i16::from(pair(y1, y2)?);
    let date = Date::new(year, pair(m1, m2)?, pair(d1, d2)?).ok()?;
    let time = Time::new(pair(h1, h2)?, pair(n1, n2)?, pair(s1, s2)?, 0).ok()?;
    moment(date.to_datetime(time), Offset::UTC)
}

fn iso_8601(text: &str) -> Option<Timestamp> {
    let pieces = Pieces::parse(text).ok()?;
    let time = pieces.date().to_datetime(pieces.time().unwrap_or(Time::midnight()));
    moment(time, pieces.to_numeric_offset().unwrap_or(Offset::UTC))
}

/// RFC 2822, as loosely as feeds write it, and the forms of people and spreadsheets.
fn written(text: &str, order: Option<DateOrder>) -> Option<Timestamp> {
    let Some(colon) = text.find(':') else {
        return moment(date(text, order)?.into(), Offset::UTC);
    };
    let (day, rest) =
        text.split_at(text[..colon].trim_end_matches(|c: char| c.is_ascii_digit()).len());
    let is_clock = |c: char| c.is_ascii_digit() || c == ':' || c == '.';
    let (clock, rest) = rest.split_at(rest.find(|c| !is_clock(c)).unwrap_or(rest.len()));
    let mut parts = clock.split([':', '.']).map(str::parse::<i8>);
    let (hour, minute) = (parts.next()?.ok()?, parts.next()?.ok()?);
    let second = parts.next().unwrap_or(Ok(0)).ok()?;
    let rest = rest.trim_start();
    let (hour, zone) = match rest.split_at_checked(2) {
        Some(("am", zone)) => (hour % 12, zone),
        Some(("pm", zone)) => (hour % 12 + 12, zone),
        _ => (hour, rest),
    };
    let time = Time::new(hour, minute, second, 0).ok()?;
    // C's `ctime`, `date` and some APIs put the year last: "Tue Feb 10 14:00:00 +0000 2026".
    let (zone, date) = match date(day, order) {
        Some(date) => (zone, date),
        None => {
            let (zone, year) = zone.rsplit_once(' ').unwrap_or(("", zone));
            let is_year = year.len() == 4 && year.bytes().all(|byte| byte.is_ascii_digit());
            (zone, date(&format!("{day} {year}"), order).filter(|_| is_year)?)
        }
    };
    let time = date.to_datetime(time);
    moment(time, offset(zone).or_else(|| seasonal_offset(zone, time))?)
}

/// A day, a month and a year, in any order that leaves no doubt or that `order` settles.
fn date(text: &str, order: Option<DateOrder>) -> Option<Date> {
    let starts_with_one_of =
        |word: &str, names: &[&str]| names.iter().position(|name| word.starts_with(name));
    let mut month = None;
    let mut numbers = Vec::with_capacity(3);
    for word in text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()) {
        // Finnish November starts as March does.
        if let Some(index) = starts_with_one_of(word, &MONTHS).filter(|_| !word.starts_with("marr"))
        {
            month = Some(index as i16 + 1);
        } else if word != "at" && starts_with_one_of(word, &WEEKDAYS).is_none() {
            // Drops the end of "10th", and the T before a time.
            numbers.push(word.trim_end_matches(char::is_alphabetic).parse::<i16>().ok()?);
        }
    }
    let (year, month, day) = match (month, &numbers[..], order) {
        (Some(month), &[year @ 1000..=9999, day] | &[day, year], _) => (year, month, day),
        (None, &[year @ 1000..=9999, month, day], _) => (year, month, day),
        (None, &[day, month, year], Some(DateOrder::Dmy)) => (year, month, day),
        (None, &[month, day, year], Some(DateOrder::Mdy)) => (year, month, day),
        (None, &[a, b, year], None) if a == b || a.max(b) > 12 => (year, a.min(b), a.max(b)),
        _ => return None,
    };
    // Two-digit years are read as RFC 2822 reads them.
    let year = match year {
        0..50 => year + 2000,
        50..100 => year + 1900,
        _ => year,
    };
    Date::new(year, month.try_into().ok()?, day.try_into().ok()?).ok()
}

/// `gmt`, `+0530`, `gmt+1` or `-05:00 (est)`.
fn offset(zone: &str) -> Option<Offset> {
    let zone = zone.split('(').next()?.trim();
    let minutes = match zone.split_once(['+', '-']) {
        None => ZONES.iter().find(|&&(name, _)| name == zone)?.1,
        Some((_, rest)) => {
            let digits = rest.split(' ').next()?.replace(':', "");
            let number = i32::from(digits.parse::<u16>().ok()?);
            let size =
                if digits.len() > 2 { number / 100 * 60 + number % 100 } else { number * 60 };
            if zone.contains('-') { -size } else { size }
        }
    };
    Offset::from_seconds(minutes * 60).ok()
}

/// By the rule for summer time that has held since 2007.
fn seasonal_offset(zone: &str, time: DateTime) -> Option<Offset> {
    let (_, names) = SEASONAL_ZONES.iter().find(|&&(name, _)| name == zone.trim())?;
    let zone = TimeZone::posix(&format!("{names},M3.2.0,M11.1.0")).ok()?;
    Some(zone.to_offset(zone.to_timestamp(time).ok()?))
}
