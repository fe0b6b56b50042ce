/** A Java agent that records what the thread pools of an unchanged application do. It has no API. */
package dev.safepool.agent;
