/* How the calls of egdb.h are answered. Include that: the other names here are not part of the interface. */

/* What `internal_data` points to. */
typedef struct sg_egdb_8x8 {
    EGDB_DRIVER handle;
    sg_egdb driver;
    EGDB_BITBOARD_TYPE order;
    EGDB_STATS stats;
} sg_egdb_8x8;

SG_EGDB_INLINE sg_egdb_8x8 *sg_egdb_8x8_of(EGDB_DRIVER *handle) { return (sg_egdb_8x8 *)handle->internal_data; }

/* Reverses each group of four bits. */
SG_EGDB_INLINE uint64_t sg_egdb_mirrored(uint64_t board) {
    uint64_t pairs_swapped = (board & 0x33333333) << 2 | (board >> 2 & 0x33333333);
    return (pairs_swapped & 0x55555555) << 1 | (pairs_swapped >> 1 & 0x55555555);
}

SG_EGDB_INLINE int sg_egdb_8x8_lookup(EGDB_DRIVER *handle, EGDB_BITBOARD *position, int colour, int only_if_cached) {
    sg_egdb_8x8 *self = sg_egdb_8x8_of(handle);
    sg_draughts_position ours;
    if (!position) return EGDB_UNKNOWN;
    /* An engine may pass a struct of its own that is laid out like one member of the union, so that is copied. */
    if (self->order == EGDB_NORMAL) {
        EGDB_NORMAL_BITBOARD theirs;
        memcpy(&theirs, position, sizeof theirs);
        ours.black = theirs.black;
        ours.white = theirs.white;
        ours.kings = theirs.king;
    } else {
        EGDB_ROW_REVERSED_BITBOARD theirs;
        memcpy(&theirs, position, sizeof theirs);
        if ((theirs.black_man & theirs.black_king) || (theirs.white_man & theirs.white_king)) {
            sg_egdb_say(self->driver.log, "a square has both a man and a king: clear one of its bits\n");
            return EGDB_UNKNOWN;
        }
        ours.black = theirs.black_man | theirs.black_king;
        ours.white = theirs.white_man | theirs.white_king;
        ours.kings = theirs.black_king | theirs.white_king;
    }
    if ((self->order == EGDB_ROW_REVERSED) != (self->driver.variant == SG_ITALIAN)) {
        ours.black = sg_egdb_mirrored(ours.black);
        ours.white = sg_egdb_mirrored(ours.white);
        ours.kings = sg_egdb_mirrored(ours.kings);
    }
    ours.variant = self->driver.variant;
    ours.white_to_move = colour != EGDB_BLACK;
    return sg_egdb_lookup(&self->driver, &ours, only_if_cached);
}

SG_EGDB_INLINE void sg_egdb_8x8_reset_stats(EGDB_DRIVER *handle) {
    sg_egdb_8x8 *self = sg_egdb_8x8_of(handle);
    self->driver.at_reset = sg_egdb_counts_since_open(&self->driver);
    memset(&self->stats, 0, sizeof self->stats);
}

SG_EGDB_INLINE EGDB_STATS *sg_egdb_8x8_get_stats(EGDB_DRIVER *handle) {
    sg_egdb_8x8 *self = sg_egdb_8x8_of(handle);
    sg_egdb_counts counts = sg_egdb_counts_since_reset(&self->driver);
    self->stats.lru_cache_hits = (unsigned int)sg_egdb_cache_hits(&counts);
    self->stats.lru_cache_loads = (unsigned int)counts.loads;
    self->stats.db_requests = (unsigned int)counts.requests;
    self->stats.db_returns = (unsigned int)counts.answers;
    self->stats.db_not_present_requests = (unsigned int)counts.not_covered;
    return &self->stats;
}

SG_EGDB_INLINE int sg_egdb_8x8_verify(EGDB_DRIVER *handle) {
    const sg_egdb *driver = &sg_egdb_8x8_of(handle)->driver;
    return sg_egdb_verify(driver, driver->log, NULL, NULL);
}

SG_EGDB_INLINE int sg_egdb_8x8_close(EGDB_DRIVER *handle) {
    sg_egdb_8x8 *self = sg_egdb_8x8_of(handle);
    sg_close(self->driver.tables);
    free(self);
    return 0;
}

/* Whether a directory has tables of a game. */
SG_EGDB_INLINE bool sg_egdb_has(const char *directory, uint8_t variant) {
    sg_egdb driver;
    memset(&driver, 0, sizeof driver);
    sg_egdb_open(&driver, directory, variant, 1);
    sg_close(driver.tables);
    return driver.most_pieces > 0;
}

/* Opens whichever game a path stands for, or logs why it cannot. It may change the path. */
SG_EGDB_INLINE bool sg_egdb_open_game(sg_egdb *driver, char *path, int cache_mb) {
    bool has_english = sg_egdb_has(path, SG_CHECKERS);
    bool is_italian = sg_egdb_has(path, SG_ITALIAN);
    if (has_english && is_italian) {
        sg_egdb_say(driver->log, "there are both English and Italian tables: add /checkers or /italian to the directory\n");
        return false;
    }
    if (!has_english && !is_italian && !sg_egdb_cut_folder(path, "checkers")) {
        is_italian = sg_egdb_cut_folder(path, "italian");
    }
    if (sg_egdb_open(driver, path, is_italian ? SG_ITALIAN : SG_CHECKERS, cache_mb) != SG_OK) {
        sg_egdb_say_last_error(driver->log);
    } else if (driver->most_pieces == 0) {
        sg_egdb_say(driver->log, "there are no tables: check the directory, or run `setrograde build checkers` or `italian`\n");
    }
    return driver->most_pieces > 0;
}

/* As egdb_open, into a driver that is all zeros but for its log. */
SG_EGDB_INLINE bool sg_egdb_open_pieces(sg_egdb *driver, int pieces, int cache_mb, const char *directory) {
    char message[128];
    bool is_open;
    char *path = sg_egdb_path(driver, directory);
    if (!path) return false;
    is_open = sg_egdb_open_game(driver, path, cache_mb);
    free(path);
    if (is_open && pieces > driver->most_pieces) {
        snprintf(message, sizeof message, "the tables have only %d pieces: ask for that many, or build with --pieces %d\n",
                 driver->most_pieces, pieces);
        sg_egdb_say(driver->log, message);
        return false;
    }
    sg_egdb_limit(driver, pieces);
    return is_open;
}

SG_EGDB_INLINE EGDB_DRIVER *egdb_open(EGDB_BITBOARD_TYPE order, int pieces, int cache_mb, const char *directory,
                                      void (*log)(const char *)) {
    sg_egdb_8x8 *self;
    if (!directory || (order != EGDB_NORMAL && order != EGDB_ROW_REVERSED)) {
        sg_egdb_say(log, "give a directory, and EGDB_NORMAL or EGDB_ROW_REVERSED\n");
        return NULL;
    }
    self = (sg_egdb_8x8 *)calloc(1, sizeof *self);
    if (!self) return NULL;
    self->handle.lookup = sg_egdb_8x8_lookup;
    self->handle.reset_stats = sg_egdb_8x8_reset_stats;
    self->handle.get_stats = sg_egdb_8x8_get_stats;
    self->handle.verify = sg_egdb_8x8_verify;
    self->handle.close = sg_egdb_8x8_close;
    self->handle.internal_data = self;
    self->order = order;
    self->driver.log = log;
    if (sg_egdb_open_pieces(&self->driver, pieces, cache_mb, directory)) return &self->handle;
    sg_egdb_8x8_close(&self->handle);
    return NULL;
}

SG_EGDB_INLINE int egdb_identify(const char *directory, EGDB_TYPE *type, int *most_pieces) {
    EGDB_DRIVER *handle = type && most_pieces ? egdb_open(EGDB_NORMAL, 0, 1, directory, NULL) : NULL;
    const sg_egdb *driver;
    if (!handle) return 1;
    driver = &sg_egdb_8x8_of(handle)->driver;
    *type = driver->variant == SG_ITALIAN ? EGDB_KINGSROW32_ITALIAN_WLD : EGDB_KINGSROW32_WLD;
    if (driver->is_mtc) *type = driver->variant == SG_ITALIAN ? EGDB_KINGSROW32_ITALIAN_MTC : EGDB_KINGSROW32_MTC;
    *most_pieces = driver->most_pieces;
    return handle->close(handle);
}
