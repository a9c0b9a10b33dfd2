// Contest solutions with the usual faults. The test defines one macro, and `fault`.
#include <algorithm>
#include <cmath>
#include <cstdio>
#include <vector>
using namespace std;

int main() {
#if defined(SHORT_TABLE) || defined(UNFILLED_SEARCH) || defined(OVERFLOW)
    int table[50] = {1, 2}, size = 25, n;
    for (int i = 2; i < size; i++) table[i] = table[i - 1] + table[i - 2];
    while (scanf("%d", &n) == 1 && n) {
#if defined(SHORT_TABLE)
        bool lost = binary_search(table, table + (fault ? 19 : size), n);
#elif defined(UNFILLED_SEARCH)
        bool lost = binary_search(table, table + (fault ? 40 : size), n);
#else
        long long square = fault ? (long long)(5u * n * n) : 5LL * n * n;
        auto isSquare = [](long long x) { return llround(sqrt(x)) * llround(sqrt(x)) == x; };
        bool lost = isSquare(square + 4) || isSquare(square - 4);
#endif
        puts(lost ? "NO" : "YES");
    }
#elif defined(ALL_ONES) || defined(NO_WRAP)
    int n, run = 0;
    scanf("%d", &n);
    vector<int> a(n), ones(n);
    for (int &x : a) scanf("%d", &x);
    while (run < n && a[run] == 1) run++;
    bool allOnes = run == n;
#if defined(ALL_ONES)
    allOnes &= !fault;
#else
    run *= !fault;
#endif
    for (int i = n - 1; i >= 0; i--) ones[i] = run = a[i] == 1 ? run + 1 : 0;
    for (int i = 0; i < n; i++) printf((allOnes ? n % 2 : ones[i] % 2 == 0) ? "First \r\n" : "Second\n");
#elif defined(FLOATING_POINT)
    long long a, b;
    while (scanf("%lld %lld", &a, &b) == 2) {
        if (a > b) swap(a, b);
        long long k = b - a;
        bool lost = k == 0 ? a == 0 : a * (a - k) < k * k && (a + 1) * (a + 1 - k) > k * k;
        printf("%d\n", fault ? a != (long long)(k * ((1 + sqrt(5.0)) / 2)) : !lost);
    }
#elif defined(EQUAL_NUMBERS)
    long long a, b;
    while (scanf("%lld %lld", &a, &b) == 2 && a) {
        if (a > b) swap(a, b);
        puts((a == b && !fault) || b * (b - a) > a * a ? "Stan wins" : "Ollie wins");
    }
#elif defined(MISERE_END)
    int cases, n, x;
    for (scanf("%d", &cases); cases--;) {
        int sum = 0, largest = 0;
        for (scanf("%d", &n); n--;) scanf("%d", &x), sum ^= x, largest = max(largest, x);
        puts((largest == 1 && !fault ? sum == 0 : sum != 0) ? "John" : "Brother");
    }
#elif defined(PERIOD_FROM_ZERO)
    int n, k;
    scanf("%d %d", &n, &k);
    vector<int> a(n), wins(200001);
    for (int &x : a) scanf("%d", &x);
    for (int heap = 0; heap <= 200000; heap++)
        for (int x : a) wins[heap] |= x <= heap && !wins[heap - x];
    for (int period = 1; fault && period < 300; period++)
        if (equal(wins.begin() + 150000, wins.end() - period, wins.begin() + 150000 + period)) k %= period, period = 300;
    puts(wins[k] ? "First" : "Second");
#endif
}
