/* The exit statuses. */
#ifndef LLGREP_BASE_STATUS_H
#define LLGREP_BASE_STATUS_H

enum status {
    STATUS_SUCCESS = 0, /* a search matched, or a gate passed */
    STATUS_FAILURE = 1, /* nothing matched, or a gate failed */
    STATUS_ERROR = 2,
};

#endif
