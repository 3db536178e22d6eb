/** Eight orders of three customers, of whom one has moved. */
export const SALES = `Order no,Order date,Customer,Customer email,Customer city,SKU,Product name,Price,Qty
1001,2024-03-01,Alder Ltd,buy@alder.example,Leeds,P-1,Rope,4.50,2
1001,2024-03-01,Alder Ltd,buy@alder.example,Leeds,P-2,Hook,1.20,10
1002,2024-03-02,Birch Ltd,buy@birch.example,York,P-1,Rope,4.50,1
1003,2024-03-05,Cedar Ltd,buy@cedar.example,Hull,P-3,Lamp,19.00,1
1003,2024-03-05,Cedar Ltd,buy@cedar.example,Hull,P-2,Hook,1.20,4
1004,2024-03-06,Alder Ltd,buy@alder.example,Leeds,P-3,Lamp,19.00,3
1005,2024-03-08,Birch Ltd,buy@birch.example,York,P-2,Hook,1.20,6
1005,2024-03-08,Birch Ltd,buy@birch.example,York,P-4,Tarp,12.00,1
1006,2024-03-11,Cedar Ltd,buy@cedar.example,Hull,P-1,Rope,4.50,5
1007,2024-03-12,Birch Ltd,buy@birch.example,York,P-4,Tarp,12.00,2
1008,2024-04-02,Alder Ltd,buy@alder.example,Bath,P-1,Rope,4.50,7
1008,2024-04-02,Alder Ltd,buy@alder.example,Bath,P-4,Tarp,12.00,1
`;
