import type { FrameText } from "./frame.en";

export const vi: FrameText = {
  groups: { operations: "Vận hành", design: "Thiết kế" },
  views: {
    start: "Bắt đầu",
    outbox: "Hộp gửi đi",
    subscriptions: "Đăng ký sự kiện",
    audit: "Nhật ký thay đổi",
    processes: "Quy trình",
    instances: "Lượt chạy",
    routing: "Luật phân loại",
    account: "Mật khẩu và phiên",
  },
  more: "Thêm",
  skip: "Chuyển đến nội dung",
  jump: { title: "Đi đến", placeholder: "Tên mục", nothing: "Không có mục nào tên như vậy" },

  login: {
    user: "Tên đăng nhập",
    password: "Mật khẩu",
    tenant: "Công ty",
    tenantHint: "Chỉ cần khi nhiều công ty dùng chung máy chủ",
    otherTenant: "Công ty khác",
    submit: "Đăng nhập",
    wrong: "Sai tên hoặc mật khẩu.",
    throttled: "Sai mật khẩu quá nhiều lần. Hãy chờ vài phút, hoặc xin quản trị viên link mời.",
    noPassword: "Chưa có mật khẩu?",
    askAdmin:
      "Hãy xin quản trị viên link mời. Quản trị viên thì chạy lệnh sau trên máy chủ rồi mở link hiện ra:",
  },

  welcome: {
    title: "Chào mừng đến Quayside",
    hint: "Hãy đặt mật khẩu để đăng nhập.",
    submit: "Lưu và đăng nhập",
    used: "Link mời này đã dùng hoặc đã hết hạn. Hãy xin quản trị viên link mới.",
  },

  newPassword: { label: "Mật khẩu mới", hint: "Ít nhất 10 ký tự" },
};
