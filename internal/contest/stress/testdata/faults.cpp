// Contest solutions with the usual faults. The first argument names one, and the
// second says whether to make it: "with" or "without".
#include <algorithm>
#include <cmath>
#include <cstdio>
#include <string>
#include <vector>
using namespace std;

// The fault that is made, if any.
bool shortTable, unfilledSearch, overflow, allOnesMissed, noWrap, floatingPoint, equalNumbers, misereEnd, fromZero;

void fibonacciByTable() {
    int table[50] = {1, 2}, size = 25, n;
    for (int i = 2; i < size; i++) table[i] = table[i - 1] + table[i - 2];
    int searched = shortTable ? 19 : unfilledSearch ? 40 : size;
    while (scanf("%d", &n) == 1 && n) puts(binary_search(table, table + searched, n) ? "NO" : "YES");
}

bool isSquare(long long x) { return llround(sqrt(x)) * llround(sqrt(x)) == x; }

void fibonacciBySquares() {
    int n;
    while (scanf("%d", &n) == 1 && n) {
        long long square = overflow ? (long long)(5u * n * n) : 5LL * n * n;
        puts(isSquare(square + 4) || isSquare(square - 4) ? "NO" : "YES");
    }
}

// Its answers have trailing blanks, which a judge must forgive.
void ring() {
    int n, run = 0;
    scanf("%d", &n);
    vector<int> a(n), ones(n);
    for (int &x : a) scanf("%d", &x);
    while (run < n && a[run] == 1) run++;
    bool allOnes = run == n && !allOnesMissed;
    if (noWrap) run = 0;
    for (int i = n - 1; i >= 0; i--) ones[i] = run = a[i] == 1 ? run + 1 : 0;
    for (int i = 0; i < n; i++) printf((allOnes ? n % 2 : ones[i] % 2 == 0) ? "First \r\n" : "Second\n");
}

void wythoff() {
    long long a, b;
    while (scanf("%lld %lld", &a, &b) == 2) {
        if (a > b) swap(a, b);
        long long k = b - a;
        bool lost = k == 0 ? a == 0 : a * (a - k) < k * k && (a + 1) * (a + 1 - k) > k * k;
        if (floatingPoint) lost = a == (long long)(k * ((1 + sqrt(5.0)) / 2));
        printf("%d\n", !lost);
    }
}

void euclid() {
    long long a, b;
    while (scanf("%lld %lld", &a, &b) == 2 && a) {
        if (a > b) swap(a, b);
        puts((a == b && !equalNumbers) || b * (b - a) > a * a ? "Stan wins" : "Ollie wins");
    }
}

void misereNim() {
    int cases, n, x;
    for (scanf("%d", &cases); cases--;) {
        int sum = 0, largest = 0;
        for (scanf("%d", &n); n--;) scanf("%d", &x), sum ^= x, largest = max(largest, x);
        puts((largest == 1 && !misereEnd ? sum == 0 : sum != 0) ? "John" : "Brother");
    }
}

void subtraction() {
    int n, k;
    scanf("%d %d", &n, &k);
    vector<int> a(n), wins(200001);
    for (int &x : a) scanf("%d", &x);
    for (int heap = 0; heap <= 200000; heap++)
        for (int x : a) wins[heap] |= x <= heap && !wins[heap - x];
    for (int period = 1; fromZero && period < 300; period++) {
        if (equal(wins.begin() + 150000, wins.end() - period, wins.begin() + 150000 + period)) {
            k %= period;
            break;
        }
    }
    puts(wins[k] ? "First" : "Second");
}

struct Fault {
    const char *name;
    bool *made;
    void (*solve)();
} faults[] = {
    {"SHORT_TABLE", &shortTable, fibonacciByTable},
    {"UNFILLED_SEARCH", &unfilledSearch, fibonacciByTable},
    {"OVERFLOW", &overflow, fibonacciBySquares},
    {"ALL_ONES", &allOnesMissed, ring},
    {"NO_WRAP", &noWrap, ring},
    {"FLOATING_POINT", &floatingPoint, wythoff},
    {"EQUAL_NUMBERS", &equalNumbers, euclid},
    {"MISERE_END", &misereEnd, misereNim},
    {"PERIOD_FROM_ZERO", &fromZero, subtraction},
};

int main(int count, char **arguments) {
    for (const Fault &fault : faults) {
        if (count == 3 && string(arguments[1]) == fault.name) {
            *fault.made = string(arguments[2]) == "with";
            fault.solve();
            return 0;
        }
    }
    return 2;
}
