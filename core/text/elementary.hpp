#pragma once

// Powers, logarithms and rounding that give the same bits on every host, which the C library's do not. A result is
// exact wherever a double holds it. It is NaN where there is none, and an infinity past 1.8e308.

namespace opengdd {

/// NaN for a negative base with a fractional exponent. `0 ^ 0` is 1, and `0 ^ -1` an infinity. An exponent that is as
/// near to an exact root's as a double can be gives that root: `1000 ^ (1 / 3)` is 10.
double power(double base, double exponent);

double exponential(double exponent);

/// NaN unless `number` is above zero.
double natural_log(double number);

/// NaN unless both are above zero and `base` is not 1. For a whole `n`, it undoes `power(base, n)` exactly.
double logarithm(double number, double base);

/// To `digits` places after the point, or before it if negative. Halves go away from zero, judged as a spreadsheet does
/// by the first 15 significant digits: 1.005 to two places is 1.01. A fraction of `digits` is dropped.
double round_to_digits(double number, double digits);

}  // namespace opengdd
