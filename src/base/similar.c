#include "llgrep/base/similar.h"

/* To compare all with all would take quadratic time. So each hash of a new bag votes for a few of
 * the old bags that have it, rare hashes counting most, and only the winners are compared. */
enum {
    LEAST_LIKENESS = 50,
    MOST_VOTES = 8, /* One hash votes for at most this many bags. */
    WINNERS = 8,
    ROUNDS = 4, /* A bag whose winners were paired with others votes again. */
};

struct posting {
    uint64_t hash;
    size_t old;
};

struct offer {
    unsigned likeness;
    size_t distance; /* How far the old bag is from its place, had the order been kept. */
    size_t old, new;
};

struct pairing {
    const struct bags *olds, *news;
    size_t *partners;
    bool *taken;   /* Whether each old bag has a partner. */
    size_t *votes; /* The votes for each old bag. */
    VEC(size_t) voted;
    VEC(struct posting) postings; /* The sorted hashes of the old bags without a partner. */
    VEC(struct offer) offers;
};

static struct range bag_at(const struct bags *bags, size_t index) {
    return (struct range){index > 0 ? bags->ends.items[index - 1] : 0, bags->ends.items[index]};
}

static int compare_hashes(const void *left, const void *right) {
    uint64_t a = *(const uint64_t *)left;
    uint64_t b = *(const uint64_t *)right;
    return (a > b) - (a < b);
}

void bags_close(struct bags *bags) {
    VEC_PUSH(&bags->ends, bags->hashes.len);
    struct range bag = bag_at(bags, bags->ends.len - 1);
    if (bag.end - bag.start > 1)
        qsort(bags->hashes.items + bag.start, bag.end - bag.start, sizeof(uint64_t),
              compare_hashes);
}

unsigned bags_likeness(const struct bags *olds, size_t old, const struct bags *news, size_t new) {
    struct range a = bag_at(olds, old);
    struct range b = bag_at(news, new);
    size_t total = a.end - a.start + b.end - b.start;
    size_t common = 0;
    while (a.start < a.end && b.start < b.end) {
        int order = compare_hashes(&olds->hashes.items[a.start], &news->hashes.items[b.start]);
        a.start += order <= 0 ? 1 : 0;
        b.start += order >= 0 ? 1 : 0;
        common += order == 0 ? 2 : 0;
    }
    return total > 0 ? (unsigned)(common * 100 / total) : 0;
}

static int compare_postings(const void *left, const void *right) {
    const struct posting *a = left;
    const struct posting *b = right;
    return a->hash != b->hash ? compare_hashes(&a->hash, &b->hash) : compare_sizes(a->old, b->old);
}

static bool repeats(const struct bags *bags, struct range bag, size_t index) {
    return index > bag.start && bags->hashes.items[index] == bags->hashes.items[index - 1];
}

static void list_postings(struct pairing *pairing) {
    const struct bags *olds = pairing->olds;
    pairing->postings.len = 0;
    for (size_t old = 0; old < olds->ends.len; old++) {
        struct range bag = bag_at(olds, old);
        for (size_t i = bag.start; !pairing->taken[old] && i < bag.end; i++)
            if (!repeats(olds, bag, i))
                VEC_PUSH(&pairing->postings, (struct posting){olds->hashes.items[i], old});
    }
    VEC_SORT(&pairing->postings, compare_postings);
}

static size_t postings_below(const struct pairing *pairing, struct posting limit) {
    size_t low = 0;
    for (size_t high = pairing->postings.len; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (compare_postings(&pairing->postings.items[middle], &limit) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static void vote(struct pairing *pairing, uint64_t hash, size_t place) {
    size_t first = postings_below(pairing, (struct posting){hash, 0});
    size_t end = postings_below(pairing, (struct posting){hash, SIZE_MAX});
    size_t near = postings_below(pairing, (struct posting){hash, place});
    size_t start = near - MIN(near - first, MOST_VOTES / 2);
    for (size_t i = start; i < MIN(end, start + MOST_VOTES); i++) {
        size_t old = pairing->postings.items[i].old;
        if (pairing->votes[old] == 0)
            VEC_PUSH(&pairing->voted, old);
        pairing->votes[old] += 1024 / (end - first) + 1;
    }
}

static void make_offers(struct pairing *pairing, size_t new) {
    size_t place = new * pairing->olds->ends.len / pairing->news->ends.len;
    struct range bag = bag_at(pairing->news, new);
    pairing->voted.len = 0;
    for (size_t i = bag.start; i < bag.end; i++)
        if (!repeats(pairing->news, bag, i))
            vote(pairing, pairing->news->hashes.items[i], place);

    for (size_t count = 0; count < MIN(pairing->voted.len, WINNERS); count++) {
        size_t old = pairing->voted.items[0];
        for (size_t i = 1; i < pairing->voted.len; i++)
            if (pairing->votes[pairing->voted.items[i]] > pairing->votes[old])
                old = pairing->voted.items[i];
        pairing->votes[old] = 0;
        unsigned likeness = bags_likeness(pairing->olds, old, pairing->news, new);
        if (likeness >= LEAST_LIKENESS)
            VEC_PUSH(&pairing->offers,
                     (struct offer){likeness, MAX(old, place) - MIN(old, place), old, new});
    }
    for (size_t i = 0; i < pairing->voted.len; i++)
        pairing->votes[pairing->voted.items[i]] = 0;
}

static int compare_offers(const void *left, const void *right) {
    const struct offer *a = left;
    const struct offer *b = right;
    if (a->likeness != b->likeness)
        return compare_sizes(b->likeness, a->likeness);
    if (a->distance != b->distance)
        return compare_sizes(a->distance, b->distance);
    return a->new != b->new ? compare_sizes(a->new, b->new) : compare_sizes(a->old, b->old);
}

/* Returns whether it has made any pair. */
static bool run_round(struct pairing *pairing) {
    list_postings(pairing);
    pairing->offers.len = 0;
    for (size_t new = 0; new < pairing->news->ends.len; new ++)
        if (pairing->partners[new] == NO_INDEX)
            make_offers(pairing, new);
    VEC_SORT(&pairing->offers, compare_offers);

    for (size_t i = 0; i < pairing->offers.len; i++) {
        struct offer offer = pairing->offers.items[i];
        if (!pairing->taken[offer.old] && pairing->partners[offer.new] == NO_INDEX) {
            pairing->taken[offer.old] = true;
            pairing->partners[offer.new] = offer.old;
        }
    }
    return pairing->offers.len > 0;
}

size_t *bags_pair(const struct bags *olds, const struct bags *news) {
    struct pairing pairing = {olds, news, .partners = mem_alloc(news->ends.len, sizeof(size_t)),
                              .taken = mem_alloc(olds->ends.len, sizeof(bool)),
                              .votes = mem_alloc(olds->ends.len, sizeof(size_t))};
    for (size_t i = 0; i < news->ends.len; i++)
        pairing.partners[i] = NO_INDEX;
    for (size_t round = 0; round < ROUNDS && run_round(&pairing); round++)
        continue;
    free(pairing.taken);
    free(pairing.votes);
    free(pairing.voted.items);
    free(pairing.postings.items);
    free(pairing.offers.items);
    return pairing.partners;
}

void bags_free(struct bags *bags) {
    free(bags->hashes.items);
    free(bags->ends.items);
}
