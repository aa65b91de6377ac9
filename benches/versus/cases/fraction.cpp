// A table of bytes for each side to move: does Bob win?
#include <bits/stdc++.h>
using namespace std;
int main() {
    int cases, top, bottom;
    cin >> cases >> top >> bottom;
    vector<vector<char>> alice_moves(top + 1, vector<char>(bottom + 1)), bob_moves = alice_moves;
    for (int p = 0; p <= top; p++)
        for (int q = 1; q <= bottom; q++) {
            bool goal = 3 * p == 2 * q, left = p > 0, right = q > 1;
            bool escapes = (left && !bob_moves[p - 1][q]) || (right && !bob_moves[p][q - 1]);
            alice_moves[p][q] = goal || ((left || right) && !escapes);
            bob_moves[p][q] = goal || (left && alice_moves[p - 1][q]) || (right && alice_moves[p][q - 1]);
        }
    cout << (alice_moves[top][bottom] ? "Bob\n" : "Alice\n");
}
