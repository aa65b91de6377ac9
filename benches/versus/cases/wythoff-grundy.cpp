// The least excluded value of each cell, from all its moves.
#include <bits/stdc++.h>
using namespace std;
int main() {
    int cases, rows, columns;
    cin >> cases >> rows >> columns;
    vector<vector<int>> value(rows + 1, vector<int>(columns + 1));
    vector<int> seen_at(2 * (rows + columns) + 2, -1);
    for (int a = 0, cell = 0; a <= rows; a++)
        for (int b = 0; b <= columns; b++, cell++) {
            for (int to = 0; to < a; to++) seen_at[value[to][b]] = cell;
            for (int to = 0; to < b; to++) seen_at[value[a][to]] = cell;
            for (int k = min(a, b); k > 0; k--) seen_at[value[a - k][b - k]] = cell;
            while (seen_at[value[a][b]] == cell) value[a][b]++;
        }
    cout << value[rows][columns] << '\n';
}
