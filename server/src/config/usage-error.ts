/** An invalid argument or option. `message` is shown to the user without a stack trace. */
export class UsageError extends Error {}
