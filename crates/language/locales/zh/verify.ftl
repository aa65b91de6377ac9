help-verify = 不借助证明器，对照规则核验一份证书
help-verify-file = 由 `--certificate` 写出的文件；`-` 表示标准输入
help-certificate = 把证明写入此文件，供 `whowins verify` 核验

certify-none = 没有写出证书
certify-unproved = 只有已证明的结论才有证书，而这个结论{ $certainty ->
        [exact] 来自穷举搜索
       *[conjectured] 只是猜想
    }
certify-refuted = 有断言被推翻，因此没有写出证书
certify-of-move = `--of move` 没有证书；`--of winner` 可能有
certify-no-induction = 证书记录的是归纳证明，而对这些规则没有找到；定理和化简没有证书
certify-rejected = 核验器不接受这个证明：{ $cause }

verify-claim = 已核验：{ $claim }
verify-values = 已核验：证书给出的 { $values } 正确
verify-premise = 前提：{ $premise }
verify-everywhere = 结论针对先手行动的单个局面，对声明范围内的所有取值成立。
verify-where = 结论针对先手行动的单个局面，对声明范围内满足前提的所有取值成立。这样的取值确实存在。
verify-other-opener = 它针对的是 { $own } 先走的游戏，而不是 { $player } 先走；可用 `--to-move` 指定由谁先走
verify-trust-sprague-grundy = 直接引用：Sprague–Grundy 定理，即多个局面之和的值等于各局面 SG 值的异或
verify-trust-gessel = 直接引用：Gessel 判别法，即 5*t*t + 4（或 5*t*t - 4）是完全平方数，当且仅当 |t| 是下标为偶数（或奇数）的斐波那契数
verify-trust-golden-shift = 直接引用：在 m - 1 的齐肯多夫表示末尾添一个 0，得到 floor(m * φ) - 1，其中 φ 是黄金比
verify-rejected = 未通过核验：{ $cause }

verify-malformed = `{ $file }` 不是可读的证书：{ $cause }
verify-bad-json = 它不是这种格式的 JSON（{ $cause }）
verify-version = 它的版本是 { $version }，而本程序读取版本 { $known }
verify-bad-field = 字段 `{ $field }` 的取值或大小不符合格式
verify-not-plain = `{ $field }` 中的每段文本必须是一行可见字符，不含连续空格和注释
verify-leading-zeros = 有自动机的结果取决于前导零

verify-no-condition = `{ $field }` 中有文本不是关于这些规则的条件
verify-premise-of-results = 有前提读取了游戏的结果
verify-no-variable = 这些规则中没有整数 `{ $name }`
verify-lacks-variable = 证明漏掉了变量 `{ $name }`
verify-other-kind = 这个证明针对的是另一类游戏
verify-other-value = 断言读取了 `{ $name }`，但证明没有给出它
verify-unsupported = 规则、前提或断言超出了核验器能处理的范围
verify-too-wide = 证明的某一步同时涉及的数太多，核验器无法处理
verify-not-covered = 证明没有覆盖所有满足前提的局面
verify-leaves = 有操作会离开证明所覆盖的局面
verify-may-fail = 在证明覆盖的某个局面上，表达式可能出错，或除以可能为负的未知数
verify-may-not-end = 证明给出的度量不能说明游戏会结束
verify-not-inductive = 按最优策略推一步，得不到证明所给的值
verify-no-positions = 没有局面满足这些前提
verify-claim-fails = 断言在某个满足前提的局面上不成立
