/* The threads of a search.
 *
 * Jobs stand in a queue, in the order of the output. Every thread runs the same loop, and does
 * whichever of three things is most pressing. It delivers the first job if that is done; or it
 * walks on to plan another, if few are waiting; or it takes the first that waits, and scans it. One
 * thread at a time walks and one delivers, both without the lock, so a slow directory or a slow
 * reader holds up nobody else until there are too many jobs or undelivered bytes. The first job is
 * always admitted, so there is no deadlock.
 *
 * A job that turns out to be large splits: it keeps what it has done, and the rest becomes a new
 * job right behind it. A large file is a job that splits after each block is read. The thread that
 * has read a block goes on to cut it and search it, while it is in that processor's cache.
 * Meanwhile others take the next file or, if none is left, the next block. */
#include "llgrep/search/search.h"

#include "llgrep/os/platform.h"
#include "llgrep/search/progress.h"
#include "llgrep/search/reach.h"
#include "llgrep/search/scan.h"

#include <sched.h>
#include <unistd.h>

enum {
    MOST_JOBS = 1024,
    MOST_THREADS = 256,
    MOST_DEFAULT_THREADS = 32, /* The one walker cannot feed more. */
    LOOKAHEAD = 64,            /* jobs planned before they are needed */
    SPARE_DESCRIPTORS = 16,
    BACKLOG_LIMIT = 4 << 20, /* bytes of finished jobs */
    JOB_LIMIT = 1 << 20,     /* bytes of one job, past which it splits or waits for its turn */
    STACK_SIZE = 1 << 20,
    MOST_YIELDS = 500,
};

enum job_state {
    JOB_WAITING,
    JOB_TAKEN,
    JOB_DONE,
};

struct job {
    struct job *next;
    enum job_state state;
    struct batch batch;
    struct relay *relay; /* If this is set, the job is the rest of the batch's first file. */
    bool is_attended; /* The thread that has the piece before this job will soon be free for it. */
    struct results results;
};

struct pool {
    const struct search *search;
    struct sink *sink;
    size_t threads, lookahead;
    bool shares_pieces; /* The pieces of a file can be searched in any order. */
    struct progress progress;
    struct totals totals; /* Only the thread that delivers touches these. */
    struct walk walk;     /* Only the thread that walks touches this. */

    pthread_mutex_t lock; /* It guards all the members that follow. */
    pthread_cond_t changed;
    struct job *first, *last;
    size_t jobs, waiting; /* how many jobs there are, and how many of them wait */
    size_t reading;       /* how many threads are reading a block */
    size_t backlog;
    bool walking, delivering;
    bool has_watcher;         /* A thread stays awake to read the next block. */
    bool walked;              /* Nothing is left to plan. */
    bool stopped;             /* The sink wants no more. */
    size_t last_root;         /* the root of the last job that was delivered */
    size_t files_before_root; /* how many files the walk had taken before that root */
    size_t helpers_wanted;
    VEC(pthread_t) helpers;
};

static void *work(void *argument);

/* If a thread cannot start, those that there are do its share. */
static void start_helper(struct pool *pool) {
    pthread_t helper;
    if (platform_start_thread(&helper, STACK_SIZE, work, pool))
        VEC_PUSH(&pool->helpers, helper);
    else
        pool->helpers_wanted = 0;
}

/* Adds a job that waits, behind `before`. That is NULL only if the queue is empty. */
static struct job *add_job(struct pool *pool, struct job *before, struct batch batch) {
    struct job *job = mem_alloc(1, sizeof *job);
    struct job **link = before ? &before->next : &pool->first;
    *job = (struct job){.next = *link, .batch = batch};
    *link = job;
    if (before == pool->last)
        pool->last = job;
    pool->jobs++;
    pool->waiting++;
    if (!pool->stopped && pool->jobs > 1 && pool->helpers.len < pool->helpers_wanted)
        start_helper(pool);
    return job;
}

static void remove_first_job(struct pool *pool) {
    struct job *job = pool->first;
    pool->first = job->next;
    if (job == pool->last)
        pool->last = NULL;
    pool->jobs--;
    batch_free(&job->batch);
    results_free(&job->results, pool->sink);
    relay_free(job->relay);
    free(job);
}

/* Adds a job for some of the files of `job`, right behind it. */
static struct job *split(struct pool *pool, struct job *job, struct range entries) {
    struct batch batch = job->batch;
    batch.dir = batch.dir ? dir_hold(batch.dir) : NULL;
    batch.entries = entries;
    return add_job(pool, job, batch);
}

/* The job to take next, or NULL if none may start. The pieces at the front of the queue always may,
 * or the output of later files would leave them to one thread. */
static struct job *next_job(const struct pool *pool) {
    struct job *first = pool->first;
    size_t ahead = 0;
    for (; first && first->state != JOB_WAITING; first = first->next)
        ahead++;
    if (!first)
        return NULL;
    if (pool->backlog >= BACKLOG_LIMIT || (first->relay && pool->jobs >= MOST_JOBS))
        return ahead <= (first->relay ? pool->threads : 0) ? first : NULL;
    /* Threads that share a file wait for each other, so they do that only if they must. */
    for (struct job *job = first; job; job = job->next)
        if (job->state == JOB_WAITING && !job->is_attended)
            return job;
    return first;
}

/* From here to `work`, each function is called with the lock held, and releases it while it works.
 */

static void plan_job(struct pool *pool) {
    struct batch batch;
    pool->walking = true;
    pthread_mutex_unlock(&pool->lock);
    bool given = walk_next(&pool->walk, &batch);
    pthread_mutex_lock(&pool->lock);
    pool->walking = false;
    pool->walked = !given;
    if (given)
        add_job(pool, pool->last, batch);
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
    size_t size = pool->first->results.bytes.len;
    deliver(pool, pool->first);
    pool->backlog -= size;
    remove_first_job(pool);
}

static void count_progress(struct pool *pool, const struct totals *before,
                           const struct totals *after) {
    atomic_fetch_add(&pool->progress.files, after->files - before->files);
    atomic_fetch_add(&pool->progress.bytes, after->bytes - before->bytes);
}

/* Reads the next block of a large file, leaves the rest to any thread, and searches what it has. */
static void scan_piece_job(struct pool *pool, struct scanner *scanner, struct job *job) {
    struct relay *relay = job->relay;
    job->relay = NULL;
    pool->reading++;
    pthread_mutex_unlock(&pool->lock);
    bool has_more = relay_read(relay, &scanner->cutter.storage);
    pthread_mutex_lock(&pool->lock);
    pool->reading--;
    if (has_more) {
        struct job *rest = split(pool, job, job->batch.entries);
        rest->relay = relay;
        rest->is_attended = true;
    }
    pthread_cond_broadcast(&pool->changed);
    pthread_mutex_unlock(&pool->lock);
    struct piece piece;
    if (relay_cut(relay, &scanner->cutter.storage, &piece))
        scan_lone_piece(scanner, &job->batch, &piece, &job->results);
    if (!has_more)
        relay_free(relay);
    count_progress(pool, &(struct totals){0}, &job->results.totals);
    pthread_mutex_lock(&pool->lock);
    if (has_more)
        job->next->is_attended = false;
}

/* Scans until the batch is finished, or has a large file or much output. Returns whether any of it
 * is left. */
static bool scan_some(struct pool *pool, struct scanner *scanner, struct job *job) {
    pthread_mutex_unlock(&pool->lock);
    struct results results = job->results; /* A neighbour may share its cache line. */
    struct batch batch = job->batch;
    bool more;
    do
        more = scan_step(scanner, &batch, &results);
    while (more && !scanner->is_cutting && results.bytes.len < JOB_LIMIT);
    count_progress(pool, &job->results.totals, &results.totals);
    if (!more)
        batch_free(&batch);
    job->batch = batch;
    job->results = results;
    pthread_mutex_lock(&pool->lock);
    return more;
}

/* A file whose pieces must be searched in order stays with one thread. Its rows go out early if it
 * is their turn. They wait for that if there are many, or if a stream may now pause. */
static void deliver_early(struct pool *pool, struct job *job) {
    bool must_wait =
        job->results.bytes.len >= JOB_LIMIT || (job->results.is_urgent && job->batch.is_stream);
    while (must_wait && !pool->stopped && job != pool->first)
        pthread_cond_wait(&pool->changed, &pool->lock);
    if (!pool->stopped && job == pool->first && (must_wait || job->results.is_urgent))
        deliver(pool, job);
}

static void scan_batch_job(struct pool *pool, struct scanner *scanner, struct job *job) {
    while (!pool->stopped && scan_some(pool, scanner, job)) {
        struct range left = job->batch.entries;
        if (!scanner->is_cutting) {
            split(pool, job, left);
            return;
        }
        if (left.start + 1 < left.end) {
            job->batch.entries.end = left.start + 1;
            split(pool, job, (struct range){left.start + 1, left.end});
            pthread_cond_broadcast(&pool->changed);
        }
        struct relay *relay = pool->shares_pieces ? scan_share_pieces(scanner) : NULL;
        if (relay) {
            split(pool, job, job->batch.entries)->relay = relay;
            return;
        }
        deliver_early(pool, job);
    }
}

static void scan_job(struct pool *pool, struct scanner *scanner, struct job *job) {
    job->state = JOB_TAKEN;
    pool->waiting--;
    if (job->relay)
        scan_piece_job(pool, scanner, job);
    else
        scan_batch_job(pool, scanner, job);
    pool->backlog += job->results.bytes.len;
    job->state = JOB_DONE;
}

/* A block is read in less time than it takes to wake a thread, so one thread waits awake for its
 * turn. It goes to sleep if the file is slow. */
static void wait_for_change(struct pool *pool, size_t *yields) {
    if (pool->reading == 0 || pool->has_watcher || ++*yields > MOST_YIELDS) {
        pthread_cond_wait(&pool->changed, &pool->lock);
        return;
    }
    pool->has_watcher = true;
    pthread_mutex_unlock(&pool->lock);
    sched_yield();
    pthread_mutex_lock(&pool->lock);
    pool->has_watcher = false;
}

/* A thread stays to the end, since a job that another has taken may yet split. */
static void *work(void *argument) {
    struct pool *pool = argument;
    struct scanner scanner;
    scanner_init(&scanner, pool->search, pool->sink);
    pthread_mutex_lock(&pool->lock);
    for (size_t yields = 0; !pool->stopped && (pool->first || !pool->walked);) {
        struct job *job = NULL;
        if (!pool->delivering && pool->first && pool->first->state == JOB_DONE) {
            deliver_job(pool);
        } else if (!pool->walking && !pool->walked && pool->waiting < pool->lookahead &&
                   pool->jobs < MOST_JOBS) {
            plan_job(pool);
        } else if ((job = next_job(pool))) {
            scan_job(pool, &scanner, job);
        } else {
            wait_for_change(pool, &yields);
            continue;
        }
        yields = 0;
        pthread_cond_broadcast(&pool->changed);
    }
    pthread_mutex_unlock(&pool->lock);
    scanner_free(&scanner);
    return NULL;
}

/* Cleans up after an early stop. A later operand that does not exist is still an error. */
static void abandon(struct pool *pool) {
    while (pool->first)
        remove_first_job(pool);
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
        .threads = threads,
        .lookahead = MIN(LOOKAHEAD, affordable),
        .walk = {.inputs = search->inputs, .threads = threads},
        .shares_pieces = !reach_needs_order(sink),
        .lock = PTHREAD_MUTEX_INITIALIZER,
        .changed = PTHREAD_COND_INITIALIZER,
        .helpers_wanted = threads - 1,
    };
    platform_keep_freed_memory();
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
    free(pool.helpers.items);
    return pool.totals;
}
