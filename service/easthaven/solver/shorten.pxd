# Makes a winning line fit for a person to follow, by trying it with moves left out.

from libc.string cimport memcpy, memmove

from easthaven.solver.board cimport *
from easthaven.solver.cardsets cimport *
from easthaven.solver.piles cimport *

cdef enum:
    MOST_SHORTENING_MOVES = 2_000_000
    MOST_PUT_OFF = 6

cdef struct Line:
    Move* moves
    int length

cdef struct Editor:
    Game* game
    Line line
    Move* draft  # as long as the line
    int moves_left


cdef inline int shorten(Editor* editor, Board* start) except -1 nogil:
    cdef Board board
    cdef int index, length = 0
    editor.moves_left = MOST_SHORTENING_MOVES
    while length != editor.line.length:
        length, board, index = editor.line.length, start[0], 0
        while index < editor.line.length and editor.moves_left > 0:
            if not improve_at(editor, &board, index):
                make(editor.game, &board, editor.line.moves[index])
                index += 1
    return 0


cdef inline int improve_at(Editor* editor, Board* board, int index) except -1 nogil:
    """Tries the line without this move, without the card's next one too, and with other targets."""
    cdef Move move = editor.line.moves[index], instead
    cdef int target, later
    if move.card == DEAL or move.target == HOME and not editor.game.returns:
        return False
    if redraft(editor, board[0], index, NULL, -1):
        return True
    for later in range(index + 1, editor.line.length):
        if editor.line.moves[later].card == move.card:
            if editor.line.moves[later].target != HOME:
                if redraft(editor, board[0], index, NULL, later):
                    return True
            break
    for target in range(HOME + 1):
        instead = move_of(move.card, move.source, target)
        if target != move.target and target != move.source and accepts(editor.game, board, instead):
            if redraft(editor, board[0], index, &instead, -1):
                return True
    return False


cdef inline int redraft(
    Editor* editor, Board board, int index, Move* instead, int left_out
) except -1 nogil:
    """Follows the line from a change, putting off each move until it can be made.

    The result takes the line's place if it wins and is shorter.
    """
    cdef Game* game = editor.game
    cdef Move put_off[MOST_PUT_OFF + 1]
    cdef int length = 0, waiting = 0, later, retry
    cdef Cards owed = 0  # the cards that should have gone home by now
    cdef Move move
    if instead:
        editor.draft[0], length = instead[0], 1
        make(game, &board, instead[0])
    for later in range(index + 1, editor.line.length):
        move = editor.line.moves[later]
        editor.moves_left -= 1
        if later == left_out:
            continue
        if move.card == DEAL:
            if not may_deal(game, &board):
                return False
            make(game, &board, move)
            editor.draft[length] = move
            length += 1
        elif move.target == HOME:
            owed |= only(move.card) & ~board.home
        elif game.returns or not board.home & only(move.card):
            if waiting == MOST_PUT_OFF:
                return False
            put_off[waiting] = move
            waiting += 1
        retry = waiting
        while True:
            length += pay(game, &board, &owed, editor.draft + length)
            while retry and not adapt(game, &board, &put_off[retry - 1]):
                retry -= 1
            if not retry:
                break
            make(game, &board, put_off[retry - 1])
            editor.draft[length] = put_off[retry - 1]
            length += 1
            memmove(put_off + retry - 1, put_off + retry, (waiting - retry) * sizeof(Move))
            retry = waiting = waiting - 1
    if not is_won(&board) or index + length >= editor.line.length:
        return False
    memcpy(editor.line.moves + index, editor.draft, length * sizeof(Move))
    editor.line.length = index + length
    return True


cdef inline int pay(Game* game, Board* board, Cards* owed, Move* made) noexcept nogil:
    """Sends home the owed cards that can go. Writes those moves to `made`, and returns how many."""
    cdef int count = 0, column = 0, top
    while owed[0] & next_home(board.home) and column < COLUMNS:
        top = pile_at(game, board, column).top
        if owed[0] & next_home(board.home) & only(top) and board.columns[column] != EMPTY:
            made[count] = move_of(top, column, HOME)
            send_home(game, board, column)
            owed[0] ^= only(top)
            count, column = count + 1, 0
        else:
            column += 1
    return count


cdef inline bint adapt(Game* game, Board* board, Move* move) noexcept nogil:
    """Finds the move's card, and another column for it if its own will not do."""
    cdef int column, source = HOME, space = -1
    for column in range(COLUMNS):
        if pile_at(game, board, column).movable & only(move.card):
            source = column
    if source == HOME and (is_won(board) or not returnable(game, board) & only(move.card)):
        return False
    if source == move.target:
        return False
    move.source = source
    if accepts(game, board, move[0]):
        return True
    for column in range(COLUMNS):
        if column != source and accepts(game, board, move_of(move.card, source, column)):
            if board.columns[column] != EMPTY:
                move.target = column
                return True
            space = column
    if space >= 0:
        move.target = space
    return space >= 0


cdef inline bint accepts(Game* game, Board* board, Move move) noexcept nogil:
    """Whether the target, which is not the source, takes this movable card."""
    if move.target == HOME:
        return (
            pile_at(game, board, move.source).top == move.card
            and next_home(board.home) & only(move.card) != 0
        )
    if board.columns[move.target] == EMPTY:
        return game.fills_space & only(move.card) != 0
    return parents(only(move.card)) & only(pile_at(game, board, move.target).top) != 0
