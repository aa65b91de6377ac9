## 没有值的游戏

values-none = 这个游戏没有“值”：{ $cause }
values-not-with-scores = 它比的是得分或结果，而值只适用于分胜负的游戏
values-not-with-endings = 这一行会在还有棋可走时结束游戏，而值要求一直下到有人无法行动
values-not-with-passes = `no move: pass` 让无法行动的一方继续，而值要求这一方判负
values-not-with-misere = 它的 `no move:` 一行没有让无法行动的一方判负
values-not-with-finishes = 这一步会立即分出胜负，而值要求一直下到有人无法行动
values-not-with-again = 这一步允许同一方再走，而值要求双方轮流行动
values-not-with-cycles = 若双方可按任意顺序行动，这一步会回到 { $position }
values-solve-instead = `whowins solve` 仍然可以判断胜负
    .page = “讲解”仍能给出胜负
values-too-deep = 这个值的花括号嵌套超过 { $most } 层
values-too-long = 这个值超过 { $most } 个字符，因此不再写出

## value 命令

help-value = 给出局面的值、任一方先手时的胜负，以及温度
help-value-output = 把热图画到这个 .svg 文件
value-position = 局面：{ $position }。正值对 { $left } 有利，负值对 { $right } 有利。
value-is = 值：{ $value }（精确）
value-parts = 它是 { $count } 个部分之和：{ $values }
value-mean = 均值：{ $mean }
value-temperature = 温度：{ $temperature }
value-no-temperature = 温度：无。这个值是一个数，谁在这里行动都没有好处。
value-written = 热图已写入 { $file }。
value-bad-extension = 热图以 SVG 格式绘制，所以 { $file } 必须以 .svg 结尾
values-wins-anyway = 无论谁先手，{ $player } 都获胜。
values-fuzzy = 谁先手谁胜。
values-zero = 谁先手谁负。
thermograph-title = { $value } 的热图
thermograph-tax = 每步的税
thermograph-good-for = 对 { $player } 有利
thermograph-wall = { $player } 先手
thermograph-top = 均值 { $mean }，温度 { $temperature }

## 游戏的和

values-summary = 每个独立的部分都有一个值，这些值之和决定胜负。
values-lesson = 没有哪一步会同时涉及局面的两个部分，所以每个部分都有自己的值，并且可以相加。数表示多出的步数：`1` 是 { $left } 多一步，`-1` 是 { $right } 多一步。双方都想走的部分写作 `{"{"}A | B{"}"}`：{ $left } 可以把它变成 `A`，{ $right } 可以把它变成 `B`。`*` 即 `{"{"}0 | 0{"}"}`，是双方都能走的一步。和大于 0 时 { $left } 胜，小于 0 时 { $right } 胜，与谁先手无关。恰好为 0 时先手负，其余情况先手胜。
values-here =
    { $count ->
        [1] 这个局面只有一个部分，值为 { $sum }。
       *[other] 这里 { $count } 个部分的值是 { $values }，它们的和是 { $sum }。
    }{ $outcome }
explain-values = 各部分的值
explain-column-value = 值
explain-column-temperature = 温度

## 表格与公式

table-caption-of-values = { $value }：{ $ranges }，正值对 { $left } 有利（{ $certainty }）
table-value = 值
table-temperature = 温度
table-no-temperature = 是一个数，没有温度
page-value = 值
page-temperature = 温度
values-no-number = 公式要求所有的值都是数，但 { $position } 的值是 { $value }
values-table-instead = `whowins table --of value` 和 `whowins value` 可以给出这些值
    .page = 打表中可以看到这些值
values-conjectured = 猜想，未经证明
values-signs-evidence = 猜想，未经证明：在最小的 { $count } 个局面（最多 { $longest } 项）上都正确
values-signs-meaning = `signs` 把真记为 +、假记为 -：符号第一次改变之前每项算 1，此后依次算 1/2、1/4、1/8……
values-no-certificate = 值的公式只是猜想，所以没有证明可写

## 生成的代码

emit-worth-number = 一个局面的值：正值对 { $player } 有利。
emit-simplest = 严格位于两数之间的最简数，单位为 2^-{ $places }。若不存在，则该值不是这样的数，程序终止。
emit-numbers = 每个子游戏的值都是一个数，它们之和的符号决定胜负。最小的那些子游戏都是如此；若更大的子游戏不是，程序会报错终止。
