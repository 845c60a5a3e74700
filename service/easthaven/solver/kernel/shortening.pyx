"""Makes a winning line fit for a person to follow, by trying it with moves left out."""

cimport cython
from libc.stdlib cimport free
from libc.string cimport memcpy, memmove

from easthaven.solver.kernel.board cimport (
    COLUMNS, DEAL, HOME, NOWHERE, Board, Move, Setup, column_to_send_home, is_won, make, may_deal,
    movable_from, move_of, pile_at, send_home, source_of, target_takes,
)
from easthaven.solver.kernel.cardsets cimport Cards, children, has, only, size
from easthaven.solver.kernel.memory cimport resized
from easthaven.solver.kernel.piles cimport EMPTY

cdef enum:
    MOST_MOVES_TRIED = 2_000_000
    MOST_PUT_OFF = 6
    NONE_LEFT_OUT = -1

# A line that is being played again after a change.
cdef struct Draft:
    Board board  # after the moves so far
    Move* moves  # those since the change
    int length
    Cards due_home  # the cards that the old line has sent home by now, and this one not yet
    Move put_off[MOST_PUT_OFF + 1]  # its other moves that could not be made yet, oldest first
    int waiting  # how many of those there are


cdef list shortened(Setup setup, list line):
    """Takes and gives the moves as (card, target)."""
    cdef Editor editor = Editor(setup, line)
    with nogil:
        editor.shorten()
    return [(move.card, move.target) for move in editor.line[:editor.length]]


@cython.final
cdef class Editor:
    cdef Setup setup
    cdef Move* line  # the shortest win so far
    cdef int length
    cdef Move* spare  # room for a draft, which is never longer
    cdef int tries_left

    def __cinit__(self, Setup setup, line):
        cdef Board board = setup.start
        cdef int index, card, target
        self.setup, self.length, self.tries_left = setup, len(line), MOST_MOVES_TRIED
        self.line = <Move*>resized(NULL, (self.length + 1) * sizeof(Move))
        self.spare = <Move*>resized(NULL, (self.length + 1) * sizeof(Move))
        for index, (card, target) in enumerate(line):
            self.line[index] = move_of(card, source_of(setup, &board, card), target)
            if card != DEAL and self.line[index].source == NOWHERE:
                raise RuntimeError("the line to shorten moves a card that cannot move")
            make(setup, &board, self.line[index])

    def __dealloc__(self):
        free(self.line)
        free(self.spare)

    cdef int shorten(self) except -1 nogil:
        """Goes round the line until every move has been tried since the last change."""
        cdef Board board = self.setup.start
        cdef int index = 0, tried = 0
        while tried < self.length and self.tries_left > 0:
            if index == self.length:
                board, index = self.setup.start, 0
            if self.improve_at(&board, index):
                tried = 0
            else:
                make(self.setup, &board, self.line[index])
                index, tried = index + 1, tried + 1
        return 0

    cdef int improve_at(self, Board* board, int index) except -1 nogil:
        """Tries the line without this move, without the card's next too, and with it going home."""
        cdef Move move = self.line[index], home = move_of(move.card, move.source, HOME)
        cdef int later = index + 1
        while later < self.length and self.line[later].card != move.card:
            later += 1
        if move.card == DEAL or later == self.length:  # a card's last move takes it home
            return False
        if self.redraft(board, index, NULL, NONE_LEFT_OUT):
            return True
        if self.line[later].target != HOME and self.redraft(board, index, NULL, later):
            return True
        if move.target == HOME or not target_takes(self.setup, board, home):
            return False
        return self.redraft(board, index, &home, NONE_LEFT_OUT)

    cdef int redraft(self, Board* board, int index, Move* instead, int left_out) except -1 nogil:
        """Follows the line from a change. The result takes its place if it wins and is shorter."""
        cdef Draft draft
        cdef int later
        draft.board, draft.moves = board[0], self.spare
        draft.length = draft.due_home = draft.waiting = 0
        if instead:
            play(self.setup, &draft, instead[0])
        for later in range(index + 1, self.length):
            self.tries_left -= 1
            if later != left_out:
                if not take_on(self.setup, &draft, self.line[later]):
                    return False
                catch_up(self.setup, &draft)
        if not is_won(&draft.board) or index + draft.length >= self.length:
            return False
        memcpy(self.line + index, draft.moves, draft.length * sizeof(Move))
        self.length = index + draft.length
        return True


cdef inline int play(Setup setup, Draft* draft, Move move) except -1 nogil:
    draft.moves[draft.length] = move
    draft.length += 1
    return make(setup, &draft.board, move)


cdef inline int take_on(Setup setup, Draft* draft, Move move) except -1 nogil:
    """Makes a deal at once, and notes any other move of the old line. False if it cannot."""
    if move.card == DEAL:
        if not may_deal(setup, &draft.board):
            return False
        play(setup, draft, move)
    elif move.target == HOME:
        draft.due_home |= only(move.card) & ~draft.board.home
    elif setup.returns or not has(draft.board.home, move.card):
        if draft.waiting == MOST_PUT_OFF:
            return False
        draft.put_off[draft.waiting] = move
        draft.waiting += 1
    return True


cdef inline int catch_up(Setup setup, Draft* draft) except -1 nogil:
    """Makes every noted move that has become legal: those home first, and then the newest."""
    cdef int index
    cdef Cards placeable
    while True:
        send_due_cards_home(setup, draft)
        placeable = placeable_cards(setup, &draft.board) if draft.waiting else 0
        index = draft.waiting - 1
        while index >= 0 and not (
            has(placeable, draft.put_off[index].card)
            and adapt(setup, &draft.board, &draft.put_off[index])
        ):
            index -= 1
        if index < 0:
            return 0
        play(setup, draft, draft.put_off[index])
        draft.waiting -= 1
        memmove(
            &draft.put_off[index], &draft.put_off[index + 1], (draft.waiting - index) * sizeof(Move)
        )


cdef inline Cards placeable_cards(Setup setup, Board* board) noexcept nogil:
    """Those that some column might take, which spares most calls of `adapt`."""
    cdef Cards movable = movable_from(setup, board, HOME), bare = 0
    cdef int column
    for column in range(COLUMNS):
        movable |= pile_at(setup, board, column).movable
        bare |= pile_at(setup, board, column).layer.bare
    return movable & (children(bare) | (setup.fills_space if size(bare) < COLUMNS else 0))


cdef inline void send_due_cards_home(Setup setup, Draft* draft) noexcept nogil:
    cdef int column
    while True:
        column = column_to_send_home(setup, &draft.board, draft.due_home)
        if column == NOWHERE:
            return
        draft.moves[draft.length] = send_home(setup, &draft.board, column)
        draft.due_home &= ~only(draft.moves[draft.length].card)
        draft.length += 1


cdef inline bint adapt(Setup setup, Board* board, Move* move) noexcept nogil:
    """Finds the move's card, and another column for it if its own will not do: a parent if any."""
    cdef int column, source = source_of(setup, board, move.card), space = NOWHERE
    if source == NOWHERE or source == move.target:
        return False
    move.source = source
    if target_takes(setup, board, move[0]):
        return True
    for column in range(COLUMNS):
        if target_takes(setup, board, move_of(move.card, source, column)):
            if board.columns[column] != EMPTY:
                move.target = column
                return True
            space = column
    if space != NOWHERE:
        move.target = space
    return space != NOWHERE
