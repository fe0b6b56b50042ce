/** Reads the agent's recordings, and ties what they show to pools and findings. */
package dev.safepool.lint.observed;
