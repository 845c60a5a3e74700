"""A crowd of casual players. Each picks its moves at random, by how much it likes the look of them.

None plans, and none sees a hidden card. Every game ends, since a card only ever goes from a
stranger to a space, from either to a parent, and home. The one exception sends another card home.
"""

from libc.stdint cimport uint64_t

from easthaven.solver.kernel.board cimport (
    COLUMNS, HOME, MOST_MOVES, Board, Move, Setup, Surface, find_surface, is_won, list_card_moves,
    make, may_deal, pile_at, send_home, the_deal,
)
from easthaven.solver.kernel.cardsets cimport Cards, children, has, next_home, only
from easthaven.solver.kernel.piles cimport EMPTY, Pile

# How much a player likes each kind of move. It is that many times as likely as the deal.
cdef enum:
    DEALING = 1
    SENDING_HOME_A_NEEDED_CARD = 100  # one on which another may have to lie
    SPLITTING_A_RUN = 300  # and sending home the card that this uncovers
    EMPTYING_A_COLUMN = 1000
    SENDING_HOME = 3000
    UNCOVERING = 3000
    UNCOVERING_A_CARD_THAT_CAN_MOVE = 100_000  # Only every other player is alert to this.
    COST_OF_A_SPACE = 10  # divides the liking for a move that fills one


def wins_among(int players, layout):
    cdef Setup setup = Setup(layout)
    cdef Board board
    cdef uint64_t luck = 0
    cdef int player, wins = 0
    with nogil:
        for player in range(players):
            board = setup.start
            while make_a_move(setup, &board, player % 2, &luck):
                pass
            wins += is_won(&board)
    return wins


cdef int make_a_move(Setup setup, Board* board, bint is_alert, uint64_t* luck) except -1 nogil:
    """Says whether there was one to make."""
    cdef Surface surface
    cdef Move moves[MOST_MOVES]
    cdef int likings_up_to[MOST_MOVES]
    find_surface(setup, board, &surface)
    cdef int index, total = 0, count = list_card_moves(setup, board, &surface, 0, moves)
    for index in range(count):
        total += liking_for(setup, board, &surface, moves[index], is_alert)
        likings_up_to[index] = total
    total += DEALING if may_deal(setup, board) else 0
    moves[count], likings_up_to[count] = the_deal(), total
    if not total:
        return False
    cdef int pick = random_below(total, luck)
    index = 0
    while likings_up_to[index] <= pick:
        index += 1
    cdef Move move = moves[index]
    cdef bint splits = index < count and splits_a_run(setup, board, move)
    make(setup, board, move)
    if splits:
        send_home(setup, board, move.source)
    return True


cdef inline int random_below(int limit, uint64_t* luck) noexcept nogil:
    """Uses whole numbers alone, so that all machines agree."""
    luck[0] = luck[0] * 6364136223846793005ULL + 1442695040888963407ULL
    return (luck[0] >> 32) * limit >> 32


cdef inline bint splits_a_run(Setup setup, Board* board, Move move) noexcept nogil:
    return move.target != HOME and has(pile_at(setup, board, move.source).seated, move.card)


cdef inline int liking_for(
    Setup setup, Board* board, Surface* surface, Move move, bint is_alert
) noexcept nogil:
    if move.source == HOME:
        return 0
    cdef Pile* pile = pile_at(setup, board, move.source)
    while pile.top != move.card:
        pile = &setup.piles.at[pile.below]
    cdef Cards wanted = next_home(board.home)
    if pile.below == EMPTY and a_space_would_stop_the_deal(setup, board):
        return 0
    if move.target == HOME:
        if children(only(move.card)) & ~board.home & ~wanted:
            return SENDING_HOME_A_NEEDED_CARD
        return SENDING_HOME
    cdef bint fills_a_space = board.columns[move.target] == EMPTY
    if pile.below == EMPTY:
        return 0 if fills_a_space else EMPTYING_A_COLUMN
    cdef Pile* left = &setup.piles.at[pile.below]
    cdef bint notices = is_alert and left.hidden == pile.hidden
    cdef int liking = UNCOVERING
    if has(pile.seated, move.card):
        liking = SPLITTING_A_RUN if has(wanted, left.top) else 0
    elif notices and (has(wanted, left.top) or has(children(surface.tops), left.base)):
        liking = UNCOVERING_A_CARD_THAT_CAN_MOVE
    return liking // COST_OF_A_SPACE if fills_a_space else liking


cdef inline bint a_space_would_stop_the_deal(Setup setup, Board* board) noexcept nogil:
    """Whether it would, with no card in sight that a player would move there."""
    cdef Pile* pile
    cdef int column, fillers = 0
    if not (setup.spaces_block and board.deals_left):
        return False
    for column in range(COLUMNS):
        pile = pile_at(setup, board, column)
        fillers -= pile.height == 0
        fillers += pile.below_movable != EMPTY and has(setup.fills_space, pile.base)
    return fillers < 1
