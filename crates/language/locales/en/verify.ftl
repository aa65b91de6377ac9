help-verify = Check a certificate against the rules, without the prover
help-verify-file = A file that `--certificate` wrote, or `-` for standard input
help-certificate = Write the proof to this file, for `whowins verify`

certify-none = no certificate was written
certify-unproved = only what is proved has one, and this is { $certainty ->
        [exact] exact, by search
       *[conjectured] conjectured
    }
certify-refuted = no certificate was written, as a claim is refuted
certify-of-move = `--of move` has no certificate; `--of winner` may have one
certify-no-induction = a certificate holds an induction, and none was found for these rules; theorems and reductions have no certificate
certify-rejected = the checker does not accept the proof: { $cause }

verify-claim = verified: { $claim }
verify-values = verified: the certificate gives the true { $values }
verify-premise = premise: { $premise }
verify-everywhere = This holds of one board with the first player to move, at all values in the declared ranges.
verify-where = This holds of one board with the first player to move, at all values in the declared ranges that meet the premises. Some do.
verify-other-opener = it is about the game in which { $own } moves first, not { $player }; `--to-move` chooses who does
verify-trust-sprague-grundy = taken on trust: the theorem of Sprague and Grundy, that a sum of boards is worth the xor of their values
verify-trust-gessel = taken on trust: Gessel's test, that 5*t*t + 4 or 5*t*t - 4 is a square exactly when |t| is a Fibonacci number of even or of odd index
verify-trust-golden-shift = taken on trust: appending a 0 to the Zeckendorf digits of m - 1 gives floor(m * φ) - 1, for the golden ratio φ
verify-rejected = not verified: { $cause }

verify-malformed = `{ $file }` is no certificate that can be read: { $cause }
verify-bad-json = it is not JSON of this format ({ $cause })
verify-version = it has version { $version }, and this program reads version { $known }
verify-bad-field = its field `{ $field }` has a value or a size that the format does not allow
verify-not-plain = each text in `{ $field }` has to be one line of visible characters, with single spaces and no comment
verify-leading-zeros = an automaton's answer depends on leading zeros

verify-no-condition = a text in `{ $field }` is no condition on these rules
verify-premise-of-results = a premise reads the result of the game
verify-no-variable = these rules have no integer `{ $name }`
verify-lacks-variable = the proof leaves out the variable `{ $name }`
verify-other-kind = the proof is for another kind of game
verify-other-value = the claim reads `{ $name }`, which the proof does not give
verify-unsupported = the rules, the premises or the claim use more than the checker can follow
verify-too-wide = a step of the proof ties more numbers together than the checker can follow
verify-not-covered = the proof does not cover every position that meets the premises
verify-leaves = a move leaves the positions that the proof covers
verify-may-fail = an expression may be an error, or divide by a negative unknown, at a position that the proof covers
verify-may-not-end = the proof's measures do not show that play ends
verify-not-inductive = one step of best play does not give the proof's values back
verify-no-positions = no position meets the premises
verify-claim-fails = the claim is false at some position that meets the premises
