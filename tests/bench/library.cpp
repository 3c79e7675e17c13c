// Instantiates much of the standard library, so that the benchmark has real compiler output.
// Each bit of PARTS chooses a part, and every part is instantiated for TYPES types of record.
#include <algorithm>
#include <compare>
#include <numeric>
#include <string>
#include <utility>
#include <vector>

template <int N> struct Record {
    std::string name;
    long keys[N + 1];
    auto operator<=>(const Record &) const = default;
};

template <int N> using Records = std::vector<Record<N>>;

// Each part is a function of this type. Taking its address has it compiled.
#define PART(part)                                                                                 \
    template <int... N> auto addresses_of_##part(std::integer_sequence<int, N...>) {               \
        return std::vector{reinterpret_cast<void *>(&part<N>)...};                                 \
    }                                                                                              \
    auto all_##part = addresses_of_##part(std::make_integer_sequence<int, TYPES>{});

#if PARTS & 1
template <int N> long sorting(Records<N> &records) {
    std::stable_sort(records.begin(), records.end());
    records.erase(std::unique(records.begin(), records.end()), records.end());
    auto middle = std::partition(records.begin(), records.end(),
                                 [](const auto &record) { return (record.keys[N] & 4) == 0; });
    std::sort(records.begin(), middle, std::greater{});
    return std::accumulate(middle, records.end(), 0L,
                           [](long sum, const auto &record) { return sum + record.keys[0] / 3; });
}
PART(sorting)
#endif

#if PARTS & 2
#include <deque>
#include <list>
#include <map>
#include <unordered_map>

template <int N> long containers(Records<N> &records) {
    std::map<Record<N>, std::list<Record<N>>> groups;
    std::unordered_map<std::string, std::deque<Record<N>>> named;
    for (const auto &record : records) {
        groups[record].push_back(record);
        auto &queue = named[record.name];
        queue.insert(queue.begin() + queue.size() / 2, record);
    }
    for (auto &[key, group] : groups)
        group.sort();
    return std::erase_if(named, [](const auto &entry) { return entry.second.size() > N; });
}
PART(containers)
#endif

#if PARTS & 4
#include <regex>

template <int N> long regexes(Records<N> &records) {
    std::regex word(records.at(0).name);
    for (auto &record : records)
        record.name = std::regex_replace(record.name, word, "[$&]\n");
    return std::regex_match(records.back().name, word);
}
PART(regexes)
#endif

#if PARTS & 8
#include <future>
#include <variant>

template <int N> long tasks(Records<N> &records) {
    using Answer = std::variant<long, std::string, std::shared_ptr<Record<N>>>;
    std::vector<std::future<Answer>> answers;
    for (const auto &record : records)
        answers.push_back(std::async([record]() -> Answer {
            if (record.keys[0] < 0)
                return record.name + " is \"negative\"; skipped\n";
            return std::make_shared<Record<N>>(record);
        }));
    long kinds = 0;
    for (auto &answer : answers)
        kinds += std::visit([](const auto &value) { return sizeof value; }, answer.get());
    return kinds;
}
PART(tasks)
#endif

#if PARTS & 16
#include <iomanip>
#include <random>
#include <sstream>

template <int N> long numbers(Records<N> &records) {
    std::mt19937_64 engine(N);
    std::shuffle(records.begin(), records.end(), engine);
    std::poisson_distribution<long> poisson(N + 1);
    std::gamma_distribution<double> gamma(N + 0.5);
    std::ostringstream out;
    for (auto &record : records)
        out << std::quoted(record.name) << std::setw(8) << poisson(engine) * gamma(engine) << '\n';
    return static_cast<long>(out.str().size());
}
PART(numbers)
#endif
