import { Button } from "@mantine/core";
import { Component, type ReactNode } from "react";
import { Empty } from "../components/Empty";
import type { Text } from "../text/en";

/** Keeps a fault in one view from blanking the whole page. */
export class CrashBoundary extends Component<{ text: Text; children: ReactNode }> {
  override state = { crashed: false };

  static getDerivedStateFromError() {
    return { crashed: true };
  }

  override render() {
    const { text, children } = this.props;
    if (!this.state.crashed) return children;
    return (
      <Empty icon="alert" title={text.errors.crashed}>
        <Button onClick={() => location.reload()}>{text.common.retry}</Button>
      </Empty>
    );
  }
}
