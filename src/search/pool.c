/* The threads of a search.
 *
 * Jobs pass through a ring in the order of the output:
 *
 *     delivered <= taken <= planned
 *
 * Every thread runs the same loop, and does whichever of three things is most pressing. It
 * delivers the oldest job if that is done; or it walks on to plan another, if few are waiting;
 * or it takes one and scans it. One thread at a time walks and one delivers, both without the
 * lock, so a slow directory or a slow reader holds up nobody else until the ring or the backlog
 * of undelivered bytes is full. The oldest job is always admitted, so there is no deadlock.
 *
 * A large operand becomes a job for each piece. The thread that has read a piece goes on to search
 * it, while it is in that processor's cache, and another reads the next. */
#include "llgrep/search/search.h"

#include "llgrep/os/platform.h"
#include "llgrep/search/progress.h"
#include "llgrep/search/reach.h"
#include "llgrep/search/scan.h"

#include <fcntl.h>
#include <sched.h>
#include <unistd.h>

enum {
    RING_SIZE = 1024,
    MOST_THREADS = 256,
    MOST_DEFAULT_THREADS = 32, /* The one walker cannot feed more. */
    LOOKAHEAD = 64,            /* jobs planned before they are needed */
    SPARE_DESCRIPTORS = 16,
    BACKLOG_LIMIT = 4 << 20, /* bytes of finished jobs */
    JOB_LIMIT = 1 << 20,     /* bytes of one job, past which it waits for its turn */
    STACK_SIZE = 1 << 20,
    MOST_YIELDS = 500,
};

struct job {
    struct batch batch;
    struct results results;
    bool has_piece; /* The job is one piece of the batch's root. */
    struct piece piece;
    struct buf storage; /* the memory that holds the piece */
    bool done;
};

struct pool {
    const struct search *search;
    struct sink *sink;
    size_t lookahead;
    struct progress progress;
    struct piece_rules rules; /* for the pieces that threads share; REACH_FILE if they cannot */
    struct totals totals;     /* Only the thread that delivers touches these. */

    /* Only the thread that walks touches these three. */
    struct walk walk;
    struct cutter cutter;
    struct batch cut_batch; /* the root that is being cut */

    pthread_mutex_t lock; /* It guards all the members that follow. */
    pthread_cond_t changed;
    struct job *ring;
    size_t delivered, taken, planned;
    size_t backlog;
    bool walking, delivering;
    bool cutting;
    bool has_next_cutter; /* A thread stays awake to read the next piece. */
    VEC(struct buf) spare_storage;
    bool walked;              /* Nothing is left to plan. */
    bool stopped;             /* The sink wants no more. */
    size_t last_root;         /* the root of the last job that was delivered */
    size_t files_before_root; /* how many files the walk had taken before that root */
    size_t helpers_wanted;
    VEC(pthread_t) helpers;
};

static void *work(void *argument);

static struct job *job_at(const struct pool *pool, size_t number) {
    return &pool->ring[number % RING_SIZE];
}

/* If a thread cannot start, those that there are do its share. */
static void start_helper(struct pool *pool) {
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_SIZE);
    pthread_t helper;
    if (pthread_create(&helper, &attributes, work, pool) == 0)
        VEC_PUSH(&pool->helpers, helper);
    else
        pool->helpers_wanted = 0;
    pthread_attr_destroy(&attributes);
}

/* Starts to cut the batch into pieces if it is one large file, and says whether it has. */
static bool start_cutting(struct pool *pool, const struct batch *batch) {
    const struct root *root = &pool->search->inputs->roots.items[batch->root];
    if (pool->rules.reach == REACH_FILE || batch->size / LEAST_PIECES < pool->rules.size ||
        root->is_unnamed || root->patched)
        return false;
    int fd = file_open(AT_FDCWD, root->location);
    if (fd >= 0)
        cutter_open(&pool->cutter, fd, false, search_host(pool->search, str_of(root->path)),
                    &pool->rules);
    pool->cut_batch = *batch;
    return fd >= 0;
}

/* The next four functions are called with the lock held, and release it while they work. */

static void plan_job(struct pool *pool) {
    struct job *job = job_at(pool, pool->planned);
    bool cutting = pool->cutting;
    job->storage = cutting && pool->spare_storage.len > 0
                       ? pool->spare_storage.items[--pool->spare_storage.len]
                       : (struct buf){0};
    pool->walking = true;
    pthread_mutex_unlock(&pool->lock);
    bool given = cutting || walk_next(&pool->walk, &job->batch);
    job->has_piece = cutting || (given && start_cutting(pool, &job->batch));
    if (job->has_piece) {
        job->batch = pool->cut_batch;
        cutter_next(&pool->cutter, &job->piece);
        cutter_detach(&pool->cutter, &job->storage);
    }
    pthread_mutex_lock(&pool->lock);
    pool->walking = false;
    pool->walked = !given;
    pool->cutting = job->has_piece && !job->piece.is_last;
    if (given)
        pool->planned++;
    assert(pool->planned - pool->delivered <= RING_SIZE);
    if (given && !pool->stopped && (pool->cutting || pool->planned - pool->taken > 1) &&
        pool->helpers.len < pool->helpers_wanted)
        start_helper(pool);
}

static void deliver(struct pool *pool, struct job *job) {
    pool->delivering = true;
    if (job->batch.root != pool->last_root)
        pool->files_before_root = pool->totals.files;
    pool->last_root = job->batch.root;
    if (job->batch.unless_taken && pool->totals.files > pool->files_before_root)
        results_free(&job->results, pool->sink);
    pthread_mutex_unlock(&pool->lock);
    results_deliver(&job->results, pool->sink, &pool->totals);
    pthread_mutex_lock(&pool->lock);
    pool->delivering = false;
    pool->stopped = pool->sink->wants_one_file && pool->totals.matching_files > 0;
}

static void deliver_job(struct pool *pool) {
    struct job *job = job_at(pool, pool->delivered);
    assert(job->done && pool->delivered < pool->taken);
    size_t size = job->results.bytes.len;
    deliver(pool, job);
    job->done = false;
    pool->backlog -= size;
    pool->delivered++;
}

static void scan_job(struct pool *pool, struct scanner *scanner) {
    assert(pool->taken < pool->planned);
    size_t number = pool->taken++;
    struct job *job = job_at(pool, number);
    for (bool more = true; more && !pool->stopped;) {
        pthread_mutex_unlock(&pool->lock);
        struct results results = job->results; /* A neighbour may share its cache line. */
        struct batch batch = job->batch;
        if (job->has_piece)
            scan_lone_piece(scanner, &batch, &job->piece, &results);
        while ((more = !job->has_piece && scan_step(scanner, &batch, &results)) &&
               results.bytes.len < JOB_LIMIT && !results.is_urgent)
            continue;
        if (!more)
            batch_free(&batch);
        job->batch = batch;
        job->results = results;
        atomic_fetch_add(&pool->progress.files, results.totals.files);
        atomic_fetch_add(&pool->progress.bytes, results.totals.bytes);
        pthread_mutex_lock(&pool->lock);

        while (more && !pool->stopped && pool->delivered < number)
            pthread_cond_wait(&pool->changed, &pool->lock);
        if (more && !pool->stopped)
            deliver(pool, job);
    }
    if (job->has_piece && job->storage.cap < pool->rules.size * LEAST_PIECES)
        VEC_PUSH(&pool->spare_storage, job->storage);
    else
        buf_free(&job->storage);
    job->storage = (struct buf){0};
    pool->backlog += job->results.bytes.len;
    job->done = true;
}

/* A piece is read in less time than it takes to wake a thread, so one thread waits awake for its
 * turn. It goes to sleep if the file is slow. */
static void wait_for_change(struct pool *pool) {
    if (pool->cutting && pool->walking && !pool->has_next_cutter) {
        size_t seen = pool->planned;
        pool->has_next_cutter = true;
        for (size_t left = MOST_YIELDS; left > 0 && pool->planned == seen; left--) {
            pthread_mutex_unlock(&pool->lock);
            sched_yield();
            pthread_mutex_lock(&pool->lock);
        }
        pool->has_next_cutter = false;
        if (pool->planned != seen)
            return;
    }
    pthread_cond_wait(&pool->changed, &pool->lock);
}

static void *work(void *argument) {
    struct pool *pool = argument;
    struct scanner scanner;
    scanner_init(&scanner, pool->search, pool->sink);
    pthread_mutex_lock(&pool->lock);
    while (!pool->stopped) {
        size_t waiting = pool->planned - pool->taken;
        if (!pool->delivering && job_at(pool, pool->delivered)->done) {
            deliver_job(pool);
        } else if (!pool->walking && !pool->walked &&
                   waiting < (pool->cutting ? 1 : pool->lookahead) &&
                   pool->planned - pool->delivered < RING_SIZE) {
            plan_job(pool);
        } else if (waiting > 0 &&
                   (pool->backlog < BACKLOG_LIMIT || pool->taken == pool->delivered)) {
            scan_job(pool, &scanner);
        } else if (waiting == 0 && pool->walked) {
            break;
        } else {
            wait_for_change(pool);
            continue;
        }
        pthread_cond_broadcast(&pool->changed);
    }
    pthread_mutex_unlock(&pool->lock);
    scanner_free(&scanner);
    return NULL;
}

/* Cleans up after an early stop. A later operand that does not exist is still an error. */
static void abandon(struct pool *pool) {
    for (size_t i = pool->delivered; i < pool->planned; i++) {
        batch_free(&job_at(pool, i)->batch);
        results_free(&job_at(pool, i)->results, pool->sink);
        buf_free(&job_at(pool, i)->storage);
    }
    const root_vec *roots = &pool->search->inputs->roots;
    for (size_t i = pool->last_root + 1; i < roots->len; i++)
        if (roots->items[i].kind == ROOT_OPERAND && !walk_check_root(pool->search->inputs, i))
            pool->totals.errors++;
}

static bool reads_terminal(const root_vec *roots) {
    for (size_t i = 0; i < roots->len; i++)
        if (roots->items[i].kind == ROOT_STDIN)
            return isatty(STDIN_FILENO);
    return false;
}

struct totals search_run(const struct search *search, struct sink *sink) {
    /* A thread holds a file and its directory open, and a waiting job holds a directory. */
    size_t descriptors = platform_claim_descriptors();
    size_t affordable = MAX((descriptors - MIN(descriptors, SPARE_DESCRIPTORS)) / 4, 1);
    size_t threads = search->threads ? MIN(search->threads, MOST_THREADS)
                                     : MIN(platform_processors(), MOST_DEFAULT_THREADS);
    threads = MIN(threads, affordable);

    struct pool pool = {
        .search = search,
        .sink = sink,
        .lookahead = MIN(LOOKAHEAD, affordable),
        .walk = {.inputs = search->inputs, .threads = threads},
        .rules = reach_rules(search, sink),
        .lock = PTHREAD_MUTEX_INITIALIZER,
        .changed = PTHREAD_COND_INITIALIZER,
        .ring = mem_alloc(RING_SIZE, sizeof *pool.ring),
        .helpers_wanted = threads - 1,
    };
    if (search->inputs->converter || (search->plan && reach_needs_order(search, sink)))
        pool.rules.reach = REACH_FILE;
    if (!reads_terminal(&search->inputs->roots))
        progress_start(&pool.progress);
    platform_allow_lazy_close(affordable >= LOOKAHEAD + MOST_LAZY_DESCRIPTORS);
    work(&pool);
    for (size_t i = 0; i < pool.helpers.len; i++)
        pthread_join(pool.helpers.items[i], NULL);
    platform_allow_lazy_close(false);
    progress_stop(&pool.progress);

    if (pool.stopped)
        abandon(&pool);
    walk_free(&pool.walk);
    cutter_free(&pool.cutter);
    for (size_t i = 0; i < pool.spare_storage.len; i++)
        buf_free(&pool.spare_storage.items[i]);
    free(pool.spare_storage.items);
    free(pool.helpers.items);
    free(pool.ring);
    return pool.totals;
}
