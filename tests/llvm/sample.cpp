// Input for the comparison with LLVM: what C has not, such as exceptions and virtual calls.
#include <algorithm>
#include <atomic>
#include <map>
#include <memory>
#include <numeric>
#include <stdexcept>
#include <string>
#include <vector>

struct Shape {
    virtual ~Shape() = default;
    virtual double area() const = 0;
};

double total_area(const std::vector<std::unique_ptr<Shape>> &shapes) {
    double total = 0;
    for (const auto &shape : shapes) {
        try {
            total += shape->area();
        } catch (const std::domain_error &) {
            total -= 0.5;
        }
    }
    return total;
}

std::map<std::string, int> tally(std::vector<std::string> words) {
    std::map<std::string, int> counts;
    std::sort(words.begin(), words.end());
    for (const auto &word : words)
        counts[word + "."] += 1;
    return counts;
}

float dot(const std::vector<float> &left, const std::vector<float> &right) {
    return std::inner_product(left.begin(), left.end(), right.begin(), 1.0F);
}

bool claim(std::atomic<int> &owner, std::atomic<long> &attempts) {
    int nobody = 0;
    attempts.fetch_add(1, std::memory_order_relaxed);
    std::atomic_thread_fence(std::memory_order_acquire);
    return owner.compare_exchange_weak(nobody, 1);
}
