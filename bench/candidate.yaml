use: [recommended, no-discard-work, tests-before-finishing]
