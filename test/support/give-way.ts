import { constants, setPriority } from 'node:os';

// The fault run's checks fall due by the clock, so short of CPU it only falls behind, for minutes.
setPriority(constants.priority.PRIORITY_BELOW_NORMAL);
