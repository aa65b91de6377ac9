//! The numbers of an input.

use whowins_language::input::tokens::{BadNumber, Tokens};

#[test]
fn numbers_are_read_exactly_or_refused() {
    let text = "7\u{a0}-9223372036854775808 −１２\u{3000}1e18 9223372036854775808 18446744073709551617 1.5 - 2x\x1a";
    let mut tokens = Tokens::new(text);
    let read: Vec<_> = std::iter::from_fn(|| tokens.integer()).map(|(value, _)| value).collect();
    let (large, bad) = (Err(BadNumber::TooLarge), Err(BadNumber::NotANumber));
    assert_eq!(read, [Ok(7), Ok(i64::MIN), Ok(-12), Ok(10i64.pow(18)), large, large, bad, bad, bad]);
}

#[test]
fn plain_numbers_of_every_length_are_read_in_bulk() {
    let numbers = (0..18).flat_map(|cut| [1, -1].map(|sign| sign * (908_172_635_445_362_718 / 10i64.pow(cut))));
    let (numbers, mut read): (Vec<i64>, _) = (numbers.collect(), Vec::new());
    for (gap, end) in [(" ", ""), ("\n\t ", " 12345678x 5"), (" ", " 1234567890123456789"), (" ", " 7é")] {
        let text = numbers.iter().map(i64::to_string).collect::<Vec<_>>().join(gap) + end;
        let mut tokens = Tokens::new(&text);
        tokens.plain_integers(100, &mut read);
        assert_eq!(std::mem::take(&mut read), numbers);
        assert_eq!(&text[tokens.offset()..], end);
    }
}
